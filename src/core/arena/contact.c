#include "contact.h"

double arc_time_to_plane(const Path *path, const Plane *plane, double gap) {
  double speed = rate_along(plane->normal, path->velocity);
  double pull = rate_along(plane->normal, path->gravity);
  if (speed < 0 && gap <= 0) return 0;
  double discriminant = speed * speed - 2 * pull * gap;
  // Of the two forms of the root, each case takes the one that does not cancel.
  if (speed < 0) return discriminant < 0 ? INFINITY : 2 * gap / (sqrt(discriminant) - speed);
  return pull < 0 ? (speed + sqrt(greater(discriminant, 0))) / -pull : INFINITY;
}
