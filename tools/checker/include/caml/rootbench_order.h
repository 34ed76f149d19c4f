/* C lets a compiler evaluate arguments in any order, and compilers differ. So a value that is read
 * in one argument may be stale once another has allocated. The headers beside this stand in front
 * of OCaml's, and have the program's calls take the order that shows this: the arguments that only
 * read, then the first, then the others. C++ is left alone, since a template's commas would be
 * taken for the macro's. */
#ifndef ROOTBENCH_ORDER_H
#define ROOTBENCH_ORDER_H
#pragma GCC system_header

/* The product is a constant unless the argument has a side effect. It is not evaluated. */
#define ROOTBENCH_EARLY(name, argument)                                                            \
  int name##_only_reads = __builtin_constant_p(0 * (value)(argument));                             \
  value name = name##_only_reads ? (value)(argument) : 0
#define ROOTBENCH_LATE(name, argument) (name##_only_reads ? name : (value)(argument))

#define ROOTBENCH_CALL2(function, first, second)                                                   \
  __extension__({                                                                                  \
    ROOTBENCH_EARLY(rootbench_2, second);                                                          \
    __auto_type rootbench_1 = (first);                                                             \
    (function)(rootbench_1, ROOTBENCH_LATE(rootbench_2, second));                                  \
  })

#define ROOTBENCH_CALL3(function, first, second, third)                                            \
  __extension__({                                                                                  \
    ROOTBENCH_EARLY(rootbench_2, second);                                                          \
    ROOTBENCH_EARLY(rootbench_3, third);                                                           \
    __auto_type rootbench_1 = (first);                                                             \
    (function)(rootbench_1, ROOTBENCH_LATE(rootbench_2, second),                                   \
               ROOTBENCH_LATE(rootbench_3, third));                                                \
  })

#define ROOTBENCH_CALL4(function, first, second, third, fourth)                                    \
  __extension__({                                                                                  \
    ROOTBENCH_EARLY(rootbench_2, second);                                                          \
    ROOTBENCH_EARLY(rootbench_3, third);                                                           \
    ROOTBENCH_EARLY(rootbench_4, fourth);                                                          \
    __auto_type rootbench_1 = (first);                                                             \
    (function)(rootbench_1, ROOTBENCH_LATE(rootbench_2, second),                                   \
               ROOTBENCH_LATE(rootbench_3, third), ROOTBENCH_LATE(rootbench_4, fourth));           \
  })

#endif
