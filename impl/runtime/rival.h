/* Living in one process with ocaml-boxroot, whose functions have the names of ours.
 *
 * In a static link its strong symbols replace our weak ones. The dynamic loader instead takes the
 * first definition. If that is ours, then even ocaml-boxroot's own calls come to us, while its
 * inlined code goes on with its own pools. So we give way: we pass every call on, and the program
 * has the one library that a static link would have given it.
 *
 * Any thread may call these. The fallback has this file too, so it must compile anywhere. */
#ifndef RBX_RIVAL_H
#define RBX_RIVAL_H

#include "boxroot.h"
#include "runtime/compiler.h"

/* Only the code that we ship, and not that of the benchmarks. */
#if defined(__linux__) && defined(__GNUC__) &&                                                     \
    (defined(BOXROOT_VENDORED) || (defined(__PIC__) && !defined(__PIE__)))
#define RBX_MAY_HAVE_RIVAL 1
#else
#define RBX_MAY_HAVE_RIVAL 0
#endif

struct rbx_rival {
  boxroot (*create)(value);
  bool (*modify)(boxroot *, value);
  void (*delete_root)(boxroot);
  bool (*setup)(void);
  void (*teardown)(void);
  int (*status)(void);
  void (*print_stats)(void);
};

/* Good once one of the following has said to give way. */
RBX_INTERNAL struct rbx_rival rbx_rival;

#if RBX_MAY_HAVE_RIVAL

RBX_INTERNAL bool rbx_gives_way(void);

/* The same for boxroot_setup. If the answer is no, it stays so, as we are about to have roots. */
RBX_INTERNAL bool rbx_setup_gives_way(void);

/* The same for boxroot_status, which ocaml-boxroot calls as it sets up. If it has come too late,
 * its roots would be lost: this ends the process, and says why. */
RBX_INTERNAL bool rbx_gives_way_to(const void *caller);
#define rbx_status_gives_way() rbx_gives_way_to(__builtin_return_address(0))

#else

#define rbx_gives_way() false
#define rbx_setup_gives_way() false
#define rbx_status_gives_way() false

#endif

#endif
