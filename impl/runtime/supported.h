/* Where the fast code applies. It reads the runtime's internals, so only on what has been tried.
 * A vendored copy outlives that knowledge, and elsewhere falls back to impl/portable/. */
#ifndef RBX_SUPPORTED_H
#define RBX_SUPPORTED_H

#include <caml/version.h>

/* The last release that was tried, 5.5, with its bug-fix releases. */
#define RBX_NEWEST_SERIES 505
#define RBX_SERIES (OCAML_VERSION / 100)

/* OxCaml has the version number of a release, and another runtime. Only this header tells. */
#if RBX_SERIES >= 500 && RBX_SERIES <= RBX_NEWEST_SERIES
#include <caml/config.h>
#endif

/* BOXROOT_PORTABLE is 1 where the fallback is in use, and else 0. Define it to choose. */
#ifndef BOXROOT_PORTABLE
#if RBX_SERIES < 413 || RBX_SERIES == 500 || RBX_SERIES > RBX_NEWEST_SERIES ||                     \
    defined(OXCAML_RUNTIME)
#define BOXROOT_PORTABLE 1
#elif defined(__linux__) && !defined(__ANDROID__) && defined(__GNUC__) && defined(__LP64__) &&     \
    (defined(__x86_64__) || defined(__aarch64__))
#define BOXROOT_PORTABLE 0
#else
#define BOXROOT_PORTABLE 1
#endif
#endif

#endif
