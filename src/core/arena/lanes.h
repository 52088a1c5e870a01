// Four doubles at once. The compiler uses whatever vector instructions the function may, and all of
// them give the same bits.
#ifndef RICOCHET_LANES_H
#define RICOCHET_LANES_H

#include "../platform/compiler.h"

enum { LANES = 4 };

typedef double Lanes __attribute__((vector_size(8 * LANES)));
typedef uint64_t LaneBits __attribute__((vector_size(8 * LANES)));

// The values of an expression in `lane`.
#define GATHER(value)                                                                              \
  ((Lanes){IN_LANE(0, value), IN_LANE(1, value), IN_LANE(2, value), IN_LANE(3, value)})
#define IN_LANE(n, value)                                                                          \
  __extension__({                                                                                  \
    const int lane = n;                                                                            \
    (double)(value);                                                                               \
  })

// Comparisons are made by subtracting and taking the sign bit, which every processor has lanes for.
#define SIGN_BIT ((uint64_t)1 << 63)
#define IS_NEGATIVE(lanes) ((LaneBits)(lanes)&SIGN_BIT)
#define LANES_ABS(lanes) ((Lanes)((LaneBits)(lanes) & ~SIGN_BIT))

#endif
