/* What cannot be written in C: standing in front of a function whatever its arguments are. */
#include "checker/checker.h"

#ifndef __x86_64__
#error "rootbench check works only on x86-64"
#endif

enum { IN_REGISTERS = 6, ON_STACK = MOST_ARGUMENTS - IN_REGISTERS };

/* What SAVE leaves on the stack, at the start of a function. */
struct registers {
  double floats[8];
  value arguments[IN_REGISTERS];
  uintptr_t float_count, return_address;
  value more_arguments[];
};

#define EACH_ARGUMENT(move, move_float)                                                            \
  move_float("xmm0", "0") move_float("xmm1", "8") move_float("xmm2", "16")                         \
      move_float("xmm3", "24") move_float("xmm4", "32") move_float("xmm5", "40")                   \
          move_float("xmm6", "48") move_float("xmm7", "56") move("rdi", "64") move("rsi", "72")    \
              move("rdx", "80") move("rcx", "88") move("r8", "96") move("r9", "104")               \
                  move("rax", "112")
#define STORE(name, offset) "movq %" name ", " offset "(%rsp)\n"
#define LOAD(name, offset) "movq " offset "(%rsp), %" name "\n"
#define GROW(bytes) "subq $" bytes ", %rsp\n .cfi_adjust_cfa_offset " bytes "\n"
#define SHRINK(bytes) "addq $" bytes ", %rsp\n .cfi_adjust_cfa_offset -" bytes "\n"
#define SAVE GROW("120") EACH_ARGUMENT(STORE, STORE)
#define RESTORE EACH_ARGUMENT(LOAD, LOAD) SHRINK("120")

#define ASSEMBLY(name, code)                                                                       \
  __asm__(".pushsection .text\n .globl " name "\n .type " name ", @function\n" name                \
          ":\n .cfi_startproc\n" code ".cfi_endproc\n .size " name ", .-" name "\n .popsection")

/* ---- From OCaml to C. The runtime is given run_stub in place of the stub, which it has in rax.
 * That takes its own return address off the stack, so that the stub's arguments are in place. ----
 */

__attribute__((used)) static _Thread_local uintptr_t next_stub;

__attribute__((used)) static uintptr_t stub_starts(const struct registers *saved) {
  uintptr_t stub = next_stub;
  checker_stub_starts(stub, saved->return_address, (uintptr_t)saved->more_arguments);
  return stub;
}

#define DIVERT(name)                                                                               \
  ASSEMBLY("__wrap_" name, "movq next_stub@gottpoff(%rip), %r11\n movq %rax, %fs:(%r11)\n"         \
                           "leaq run_stub(%rip), %rax\n"                                           \
                           "jmp __real_" name "@PLT\n")
DIVERT("caml_c_call");
#if OCAML_VERSION_MAJOR >= 5
DIVERT("caml_c_call_stack_args");
#endif

// clang-format off
ASSEMBLY("run_stub",
         ".cfi_undefined rip\n"
         SAVE "movq %rsp, %rdi\n call stub_starts\n movq %rax, %r11\n" RESTORE
         SHRINK("8") "call *%r11\n"
         ".globl checker_stub_returns\n checker_stub_returns:\n"
         GROW("16") STORE("rax", "0") STORE("xmm0", "8")
         "call checker_stub_ends\n movq %rax, %r11\n"
         LOAD("rax", "0") LOAD("xmm0", "8") SHRINK("16")
         "pushq %r11\n ret\n");

ASSEMBLY("checker_call_on_stack",
         "pushq %rbp\n .cfi_def_cfa_offset 16\n .cfi_offset rbp, -16\n"
         "movq %rsp, %rbp\n .cfi_def_cfa_register rbp\n"
         "movq %rdx, %rsp\n movq %rdi, %rax\n movq %rsi, %rdi\n call *%rax\n"
         "leave\n .cfi_def_cfa rsp, 8\n ret\n");

/* ---- From C to the runtime. r11 has the function's description. ---- */

ASSEMBLY("run_api_function",
         SAVE "movq %rsp, %rdi\n movq %r11, %rsi\n call api_function_starts\n movq %rax, %r11\n"
         RESTORE "jmp *%r11\n");
// clang-format on

/* A variadic function may have more arguments, and reading the caller's frame does no harm. */
__attribute__((used)) static uintptr_t api_function_starts(struct registers *saved,
                                                           const struct api_function *function) {
  value arguments[IN_REGISTERS + ON_STACK];
  size_t count = IN_REGISTERS + (function->read_first >> IN_REGISTERS != 0 ? ON_STACK : 0);
  for (size_t i = 0; i < count; i++)
    arguments[i] = i < IN_REGISTERS ? saved->arguments[i] : saved->more_arguments[i - IN_REGISTERS];
  checker_before_call(&(struct call){function, saved->return_address,
                                     (uintptr_t)saved->more_arguments, arguments, count});
  for (size_t i = 0; i < IN_REGISTERS; i++)
    saved->arguments[i] = arguments[i];
  return (uintptr_t)function->real;
}

#define API_FUNCTION(symbol, ...)                                                                  \
  void __real_##symbol(void);                                                                      \
  __attribute__((used)) static const struct api_function about_##symbol = {                        \
      .real = __real_##symbol, .name = #symbol, __VA_ARGS__};                                      \
  ASSEMBLY("__wrap_" #symbol, "leaq about_" #symbol "(%rip), %r11\n jmp run_api_function\n")
#include "checker/api_functions.h"
