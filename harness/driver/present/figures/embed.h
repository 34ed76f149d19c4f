#ifndef DRIVER_PRESENT_FIGURES_EMBED_H
#define DRIVER_PRESENT_FIGURES_EMBED_H

/* Defines `name` as the text of a file, whose path is from the root of the source tree.
 * mk/commands/plots.mk tells Make which objects depend on such files. */
#define EMBED(name, path)                                                                          \
  __asm__(".pushsection .rodata\n.globl " #name "\n" #name ":\n.incbin \"" path                    \
          "\"\n.byte 0\n.popsection");                                                             \
  extern const char name[] /* NOLINT(bugprone-macro-parentheses): a declarator */

#endif
