// Trigonometry in degrees, within 2 ulp. Unlike libm's, it gives the same bits on every machine.
#ifndef RICOCHET_TRIG_H
#define RICOCHET_TRIG_H

#include "../platform/compiler.h"

#define PI 3.14159265358979323846
#define RADIANS_PER_DEGREE 0.017453292519943295769
#define DEGREES_PER_RADIAN 57.295779513082320877

typedef struct {
  double sin, cos;
} SinCos;

INTERNAL SinCos trig_sincos(double degrees);

// In [-180, 180], with C's atan2's answers for zeros and infinities.
INTERNAL double trig_atan2(double y, double x);

INLINE double other_leg(double leg) { return sqrt((1 - leg) * (1 + leg)); }
INLINE double trig_asin(double sine) { return trig_atan2(sine, other_leg(sine)); }
INLINE double trig_acos(double cosine) { return trig_atan2(other_leg(cosine), cosine); }

#endif
