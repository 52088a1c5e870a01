#include "trajectory.h"

typedef struct {
  double gap, rate, pull, jerk;
} Cubic;

static double cubic_gap(const Cubic *c, double t) {
  return c->gap + (c->rate + (c->pull + c->jerk * t / 3) * t / 2) * t;
}

static double cubic_rate(const Cubic *c, double t) {
  return c->rate + (c->pull + c->jerk * t / 2) * t;
}

// Newton's method, kept between an open gap and a closed one.
static double cubic_root(const Cubic *c, double open, double closed) {
  double t = (open + closed) / 2;
  for (int i = 0; i < 64; i++) {
    double gap = cubic_gap(c, t);
    *(gap > 0 ? &open : &closed) = t;
    double next = t - gap / cubic_rate(c, t);
    if (fabs(next - t) <= 2 * DBL_EPSILON * t) break;
    t = next > open && next < closed ? next : (open + closed) / 2;
  }
  return t;
}

// Between the times at which its rate is zero, the gap only opens or only closes.
static double cubic_time_to_close(const Cubic *c, double duration) {
  double ends[3] = {0, 0, duration}, discriminant = c->pull * c->pull - 2 * c->jerk * c->rate;
  if (discriminant > 0) {
    double sum = -(c->pull + copysign(sqrt(discriminant), c->pull));
    double one = sum / c->jerk, other = 2 * c->rate / sum;
    ends[0] = clamp(lesser(one, other), 0, duration);
    ends[1] = clamp(greater(one, other), 0, duration);
  }
  for (int i = 0; i < 3; i++) {
    double begin = i ? ends[i - 1] : 0, end = ends[i];
    if (begin == end || cubic_rate(c, (begin + end) / 2) >= 0 || cubic_gap(c, end) > 0) continue;
    return cubic_gap(c, begin) <= 0 ? begin : cubic_root(c, begin, end);
  }
  return INFINITY;
}

double curve_time_to_plane(const Trajectory *t, Vec3 normal, double gap, double duration) {
  Cubic c = {gap, rate_along(normal, t->velocity), rate_along(normal, t->acceleration),
             rate_along(normal, t->jerk)};
  return c.jerk == 0 ? time_to_close(gap, c.rate, c.pull) : cubic_time_to_close(&c, duration);
}
