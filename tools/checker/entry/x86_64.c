/* What cannot be written in C: standing in front of a function whatever its arguments are. */
#include "checker/base/assembly.h"
#include "checker/entry/calls.h"
#include "checker/entry/stubs.h"

/* What SAVE leaves on the stack, at the start of a function. */
struct registers {
  double floats[8];
  value arguments[IN_REGISTERS], kept[KEPT_REGISTERS];
  value rax; /* the number of floats for a variadic function, and then the result */
  uintptr_t return_address;
  value more_arguments[];
};

// clang-format off
#define EACH_REGISTER(move)                                                                        \
  move("xmm0", "0") move("xmm1", "8") move("xmm2", "16") move("xmm3", "24")                        \
  move("xmm4", "32") move("xmm5", "40") move("xmm6", "48") move("xmm7", "56")                      \
  move("rdi", "64") move("rsi", "72") move("rdx", "80") move("rcx", "88")                          \
  move("r8", "96") move("r9", "104") move("rax", "160")
#define EACH_KEPT(move)                                                                            \
  move("rbx", "112") move("rbp", "120") move("r12", "128") move("r13", "136")                      \
  move("r14", "144") move("r15", "152")
#define STORE(name, offset) "movq %" name ", " offset "(%rsp)\n"
#define LOAD(name, offset) "movq " offset "(%rsp), %" name "\n"
#define GROW(bytes) "subq $" bytes ", %rsp\n .cfi_adjust_cfa_offset " bytes "\n"
#define SHRINK(bytes) "addq $" bytes ", %rsp\n .cfi_adjust_cfa_offset -" bytes "\n"
#define SAVE GROW("168") EACH_REGISTER(STORE)
#define RESTORE EACH_REGISTER(LOAD) SHRINK("168")
// clang-format on

/* ---- From OCaml to C. The runtime is given run_stub in place of the stub, which it has in rax.
 * That takes its own return address off the stack, so that the stub's arguments are in place. ----
 */

__attribute__((used)) static _Thread_local uintptr_t next_stub;

__attribute__((used)) static uintptr_t stub_starts(const struct registers *saved) {
  uintptr_t stub = next_stub;
  checker_stub_starts(stub, saved->return_address, (uintptr_t)saved->more_arguments,
                      saved->arguments);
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
         "movq %rsp, %rdi\n call checker_stub_ends\n movq %rax, %r11\n"
         LOAD("rax", "0") LOAD("xmm0", "8") SHRINK("16")
         "pushq %r11\n ret\n");

/* ---- From C to the runtime. r11 has the function's description. ---- */

ASSEMBLY("run_api_function",
         SAVE EACH_KEPT(STORE)
         "movq %rsp, %rdi\n movq %r11, %rsi\n call api_function_starts\n movq %rax, %r11\n"
         EACH_KEPT(LOAD) RESTORE
         "testq %r11, %r11\n jz 1f\n jmp *%r11\n 1: ret\n");
// clang-format on

/* Gives the function to go on with, or 0 if the call has been made. A variadic function may have
 * more arguments, and reading the caller's frame does no harm. */
__attribute__((used)) static uintptr_t api_function_starts(struct registers *saved,
                                                           const struct api_function *function) {
  struct call call = {.function = function,
                      .return_address = saved->return_address,
                      .stack = (uintptr_t)saved->more_arguments,
                      .arguments = saved->arguments,
                      .argument_count = IN_REGISTERS,
                      .registers = saved->kept};
  value all[MOST_ARGUMENTS];
  if (function->read_first >> IN_REGISTERS != 0) {
    for (size_t i = 0; i < MOST_ARGUMENTS; i++)
      all[i] = i < IN_REGISTERS ? saved->arguments[i] : saved->more_arguments[i - IN_REGISTERS];
    call.arguments = all;
    call.argument_count = MOST_ARGUMENTS;
  }
  return checker_call(&call, &saved->rax) ? 0 : (uintptr_t)function->real;
}

#define API_FUNCTION(symbol, ...)                                                                  \
  void __real_##symbol(void);                                                                      \
  __attribute__((used)) static const struct api_function about_##symbol = {                        \
      .real = __real_##symbol, .name = #symbol, .effect = __VA_ARGS__};                            \
  ASSEMBLY("__wrap_" #symbol, "leaq about_" #symbol "(%rip), %r11\n jmp run_api_function\n")
#include "checker/entry/api_functions.h"
