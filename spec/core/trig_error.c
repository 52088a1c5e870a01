// Prints the worst errors of the core's sine, cosine and atan2, in ulp, against long double.
#include "../../src/core/math/trig.h"

#include <stdio.h>

static const long double RADIAN = 57.29577951308232087679815481410517033L;

static double next_fraction(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return ldexp((double)(*state >> 11), -52) - 1;
}

static double ulps(double got, long double want) {
  if (want == 0) return got == 0 ? 0 : INFINITY;
  return (double)ldexpl(fabsl(got - want), 52 - ilogbl(want));
}

// Folded into a quarter turn first, or the rounding of pi would swamp results near zero.
static long double exact_sine(long double degrees) {
  long double folded = remainderl(degrees, 360);
  if (fabsl(folded) > 90) folded = copysignl(180, folded) - folded;
  return sinl(folded / RADIAN);
}

int main(void) {
  uint64_t state = 1;
  double sine = 0, cosine = 0, arctangent = 0;
  for (int i = 0; i < 400000; i++) {
    int scale = i % 2 ? 0 : (int)(100 * next_fraction(&state));
    double degrees = ldexp(360 * next_fraction(&state), scale);
    SinCos got = trig_sincos(degrees);
    sine = fmax(sine, ulps(got.sin, exact_sine(degrees)));
    cosine = fmax(cosine, ulps(got.cos, exact_sine(90 - fabsl(remainderl(degrees, 360)))));
    double y = ldexp(next_fraction(&state), scale), x = next_fraction(&state);
    arctangent = fmax(arctangent, ulps(trig_atan2(y, x), atan2l(y, x) * RADIAN));
  }
  return printf("%.3f %.3f %.3f\n", sine, cosine, arctangent) < 0;
}
