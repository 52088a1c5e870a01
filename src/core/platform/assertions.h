// Invariants. They are checked only where RICOCHET_ASSERTIONS is defined, as it is for the fuzzer
// and the sanitized specs: a released module must never stop its host.
#ifndef RICOCHET_ASSERTIONS_H
#define RICOCHET_ASSERTIONS_H

#include "compiler.h"

#ifdef RICOCHET_ASSERTIONS
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)sizeof(condition))
#endif

// The compiler may also rely on this one.
#define ASSUME(condition) (ASSERT(condition), (condition) ? (void)0 : UNREACHABLE())

#define STATIC_ASSERT(name, condition) typedef char static_assertion_##name[(condition) ? 1 : -1]

#endif
