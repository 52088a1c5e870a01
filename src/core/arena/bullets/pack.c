// The bullets as floats, for renderers.
#include "bullets.h"

void bullets_pack(const Bullets *bullets, double now, Packed *out) {
  for (uint32_t i = 0; i < bullets->used; i++) {
    const Leg *leg = &bullets->legs[i];
    if (leg_has(leg, BULLET_GONE)) continue;
    double time = bullet_time(leg, &bullets->tallies[i], now);
    Trajectory trajectory = bullets_trajectory(bullets, i);
    Vec3 p = trajectory_position(&trajectory, time - leg->start),
         v = trajectory_velocity(&trajectory, time - leg->start);
    *out++ = (Packed){{(float)p.x, (float)p.y, (float)p.z},
                      {(float)v.x, (float)v.y, (float)v.z},
                      (float)(leg->kind + 1),
                      (float)(time - bullets->born[i])};
  }
}
