/* Defines a function in x86-64 assembly. */
#ifndef CHECKER_BASE_ASSEMBLY_H
#define CHECKER_BASE_ASSEMBLY_H

#ifndef __x86_64__
#error "rootbench check works only on x86-64"
#endif

#define ASSEMBLY(name, code)                                                                       \
  __asm__(".pushsection .text\n .balign 16\n .globl " name "\n .type " name ", @function\n" name   \
          ":\n .cfi_startproc\n" code ".cfi_endproc\n .size " name ", .-" name "\n .popsection")

#endif
