#include "trig.h"

// A constant in two parts. `high` has 24 bits, so its product with a float is exact.
typedef struct {
  double high, low;
} Split;

static const Split TO_RADIANS = {0x1.1df46ap-6, 1.35199605278514252401e-10};
static const Split TO_DEGREES = {0x1.ca5dc2p+5, -6.68802444748201809513e-7};

// x * factor * (1 + correction), with one rounding that counts.
INLINE double convert(double x, Split factor, double correction) {
  double head = (float)x;
  double small = (x - head) * factor.high + x * factor.low;
  return head * factor.high + (small + x * (factor.high + factor.low) * correction);
}

// c[0] + c[1] x + ... + c[7] x^7, in pairs so that the products need not wait for each other.
INLINE double polynomial(const double c[8], double x) {
  double x2 = x * x;
  double low = (c[0] + c[1] * x) + (c[2] + c[3] * x) * x2;
  double high = (c[4] + c[5] * x) + (c[6] + c[7] * x) * x2;
  return low + high * (x2 * x2);
}

// Taylor series in x^2, from their second terms.
static const double SINE_SERIES[] = {-1.0 / 6,          1.0 / 120,         -1.0 / 5040,
                                     1.0 / 362880,      -1.0 / 39916800,   1.0 / 6227020800,
                                     -1 / 1307674368e3, 1 / 355687428096e3};
static const double COSINE_SERIES[] = {-1.0 / 2,         1.0 / 24,         -1.0 / 720,
                                       1.0 / 40320,      -1.0 / 3628800,   1.0 / 479001600,
                                       -1 / 871782912e2, 1 / 20922789888e3};
static const double ARCTANGENT_SERIES[] = {-1.0 / 3, 1.0 / 5,   -1.0 / 7, 1.0 / 9,   -1.0 / 11,
                                           1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19, 1.0 / 21};

SinCos trig_sincos(double degrees) {
  if (!(fabs(degrees) < 1e12)) {
    if (!isfinite(degrees)) return (SinCos){NAN, NAN};
    degrees = fmod(degrees, 360);
  }
  // Whole quarter turns come off exactly, which is the point of working in degrees.
  int64_t quarters = (int64_t)(degrees * (1.0 / 90) + copysign(0.5, degrees));
  double rest = degrees - 90 * (double)quarters;
  double square = rest * rest * (RADIANS_PER_DEGREE * RADIANS_PER_DEGREE);
  double s = convert(rest, TO_RADIANS, square * polynomial(SINE_SERIES, square));
  double c = 1 + square * polynomial(COSINE_SERIES, square);
  const double cycle[] = {s, c, 0 - s, -c}; // 0 - s is never -0
  return (SinCos){cycle[quarters & 3], cycle[(quarters + 1) & 3]};
}

// The angle of a slope from 0 to 1, measured from the nearest of four known slopes. They are
// powers of two, so that `rise - slope * run` is exact.
INLINE double octant_angle(double rise, double run) {
  static const double slopes[] = {0, 0.25, 0.5, 1};
  static const double angles[] = {0, 14.036243467926478583, 26.565051177077989352, 45};
  int nearest = (rise > 0.16 * run) + (rise > 0.38 * run) + (rise > 0.72 * run);
  double rest = (rise - slopes[nearest] * run) / (run + slopes[nearest] * rise);
  double square = rest * rest;
  double series =
      ARCTANGENT_SERIES[0] +
      square * (ARCTANGENT_SERIES[1] + square * polynomial(ARCTANGENT_SERIES + 2, square));
  return angles[nearest] + convert(rest, TO_DEGREES, square * series);
}

double trig_atan2(double y, double x) {
  bool steep = fabs(y) > fabs(x);
  double rise = steep ? fabs(x) : fabs(y), run = steep ? fabs(y) : fabs(x);
  if (!(run > 1e-290 && run < 1e290)) { // keep the sums and products above within range
    if (isnan(x) || isnan(y)) return NAN;
    rise = isinf(rise) ? 1 : run == 0 ? 0 : rise / run;
    run = 1;
  }
  double angle = octant_angle(rise, run);
  if (signbit(x)) return copysign(steep ? 90 + angle : 180 - angle, y);
  return copysign(steep ? 90 - angle : angle, y);
}
