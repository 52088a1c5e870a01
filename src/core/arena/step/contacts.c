#include "contacts.h"

#include "../../geometry/impact.h"

// One part of a solid that is near.
typedef struct {
  Collider collider;
  Placement body;
  MotionLimits limits;
  double distance, steady;
  uint32_t slot, part, serial;
} Neighbour;

typedef struct {
  Neighbour items[MAX_CONTACTS];
  uint32_t count;
  double seam; // the widest of any
} Neighbours;

static bool is_nearer(const Neighbour *a, const Neighbour *b) {
  if (a->distance != b->distance) return a->distance < b->distance;
  return a->serial != b->serial ? a->serial < b->serial : a->part < b->part;
}

// Keeps the nearest, in an order that does not depend on the order of the search.
static void keep_neighbour(Neighbours *all, const Neighbour *next) {
  if (all->count == MAX_CONTACTS && !is_nearer(next, &all->items[all->count - 1])) return;
  uint32_t place = all->count < MAX_CONTACTS ? all->count++ : MAX_CONTACTS - 1;
  for (; place > 0 && is_nearer(next, &all->items[place - 1]); place--)
    all->items[place] = all->items[place - 1];
  all->items[place] = *next;
}

static void visit_solid(const Arena *arena, Sight sight, const Probe *probe, uint32_t slot,
                        Neighbours *all) {
  const Target *target = &arena->targets.items[slot];
  if (!target_matches(target, probe->mask) ||
      (sight == SIGHT_FLIGHT && target->added > probe->time))
    return;
  Motion scratch;
  const Motion *motion = seen_motion(arena, sight, slot, &scratch);
  Stretch stretch = motion_stretch(motion, probe->time);
  Neighbour n;
  n.body = motion_place(motion, &stretch, probe->residual, true);
  n.limits = motion_limits(motion, &stretch, probe->residual, true);
  bool glides =
      sight == SIGHT_FLIGHT && target_has(target, TARGET_GLIDING) && !motion_is_still(motion);
  n.steady = (glides ? arena->clock.step_end : stretch.end) - probe->time;
  n.slot = slot;
  n.serial = target->serial;
  for (n.part = 0; n.part < shape_part_count(&target->shape); n.part++) {
    n.collider = shape_collider(&target->shape, n.part, &n.body.pose, motion->flat);
    n.distance = collider_proximity(&n.collider, probe->position).distance;
    if (n.distance - probe->radius <=
        solid_neighbourhood(&n.collider, probe->radius) + probe->margin)
      keep_neighbour(all, &n);
  }
}

static void find_neighbours(const Arena *arena, Sight sight, const Probe *probe, Neighbours *all) {
  all->count = 0;
  Chord ball = {probe->position, VEC3_ZERO, sight == SIGHT_FLIGHT ? probe->time : arena->clock.time,
                0, 1.125 * probe->radius + probe->margin};
  Groups unbounded = groups_without_bounds(arena, sight, probe->time) & SOLID_GROUPS;
  Sweep sweep;
  index_sweep(&arena->index, &arena->targets, SOLID_GROUPS & ~unbounded, &ball, &sweep);
  for (uint32_t slot; (slot = sweep_next(&sweep)) != NONE;)
    visit_solid(arena, sight, probe, slot, all);
  if (unbounded) index_sweep_all(&arena->index, &arena->targets, unbounded, &sweep);
  for (uint32_t slot; (slot = sweep_next(&sweep)) != NONE;)
    visit_solid(arena, sight, probe, slot, all);
  all->seam = 0;
  for (uint32_t i = 0; i < all->count; i++)
    all->seam = greater(all->seam, collider_seam(&all->items[i].collider));
}

// Whether two solids have faces with one normal, which do not close by a seam in a second.
static bool is_flush(const Neighbour *self, const Neighbour *other, Vec3 point, Vec3 normal) {
  Vec3 slip = vec3_sub(surface_velocity(&self->body, point), surface_velocity(&other->body, point));
  const Vec3 *axes = other->collider.axes;
  Vec3 cosines = {vec3_dot(axes[0], normal), vec3_dot(axes[1], normal), vec3_dot(axes[2], normal)};
  return vec3_extent(cosines) > ALIGNED_COSINE &&
         fabs(vec3_dot(slip, normal)) <= collider_seam(&self->collider);
}

typedef enum { OPEN, COVERED, FLUSH } Cover;

// Of a face that has `point` just in front of it.
static Cover cover_at(const Neighbours *all, const Neighbour *self, Vec3 point, Vec3 normal) {
  Cover cover = OPEN;
  for (const Neighbour *other = all->items; other < all->items + all->count; other++) {
    const Collider *c = &other->collider;
    double least_depth = lesser(all->seam, collider_size(c) / 2);
    if (other == self || collider_proximity(c, point).distance > -least_depth) continue;
    if (is_flush(self, other, point, normal)) return FLUSH;
    cover = COVERED;
  }
  return cover;
}

// The axes of a sharp box on which the face that is nearest to a point lies against another solid.
// Such a face is in a seam, so the box is taken to go on through it.
static unsigned covered_axes(const Neighbours *all, const Neighbour *self, Vec3 point) {
  const Collider *c = &self->collider;
  if (all->count == 1 || c->radius > 0 || c->is_sphere) return 0;
  double excess[3], side[3], along[3], step = 3 * all->seam;
  collider_excess(c, point, excess, side);
  for (int i = 0; i < 3; i++) {
    double inner = greater(c->half[i] - step, 0);
    along[i] = clamp(vec3_dot(c->axes[i], vec3_sub(point, c->center)), -inner, inner);
  }
  unsigned near = 0, covered = 0, flush = 0;
  for (int face = 0; face < 3; face++) {
    if (excess[face] < -all->seam) continue;
    Vec3 beyond = c->center;
    for (int i = 0; i < 3; i++)
      beyond =
          vec3_add_scaled(beyond, c->axes[i], i == face ? side[i] * (c->half[i] + step) : along[i]);
    Cover cover = cover_at(all, self, beyond, c->axes[face]);
    near |= 1U << face;
    covered |= (unsigned)(cover != OPEN) << face;
    flush |= (unsigned)(cover == FLUSH) << face;
  }
  // With no face left, the point would count as inside. That is right in a seam, but not in the tip
  // of a wedge.
  return covered == near ? flush : covered;
}

// How far it is from the nearest edge of the face that it is on. Above 0 if it is just going over.
static double room_on_face(const Collider *c, Vec3 point, Vec3 normal, Vec3 slip) {
  double excess[3], side[3], room = INFINITY;
  collider_excess(c, point, excess, side);
  for (int i = 0; i < 3; i++) {
    bool is_leaving = side[i] * vec3_dot(c->axes[i], slip) > vec3_extent(slip) / 100;
    if (fabs(vec3_dot(c->axes[i], normal)) < 0.5)
      room = lesser(room, greater(-excess[i], is_leaving * TINY_LENGTH));
  }
  return room;
}

// False if the feature faces along a flat axis.
static bool solid_contact(const Arena *arena, const Probe *probe, const Neighbour *n,
                          const Feature *f, Contact *contact) {
  double seam = collider_seam(&n->collider), spin = n->limits.angular_speed;
  double gap = f->is_in_reach ? lesser(f->gap, f->edge_gap) : n->distance - probe->radius;
  Vec3 normal = flat_vector(arena, f->normal),
       point = vec3_add_scaled(probe->position, f->normal, -probe->radius - gap);
  if (!vec3_equals(normal, f->normal)) { // a box can lean
    double length = vec3_length(normal);
    if (length * length < 1 - ALIGNED_COSINE) return false;
    normal = vec3_div(normal, length);
    gap /= length;
  }
  Vec3 velocity = flat_vector(arena, surface_velocity(&n->body, point));
  double pull = vec3_dot(vec3_abs(normal), n->limits.acceleration);
  if (spin > 0)
    pull += (spin * spin + n->limits.angular_acceleration) *
                vec3_distance(point, n->body.pose.position) +
            2 * spin * vec3_distance(probe->velocity, velocity);
  double room = f->bend == INFINITY ? room_on_face(&n->collider, probe->position, f->normal,
                                                   vec3_sub(probe->velocity, velocity))
                                    : 0;
  *contact =
      (Contact){normal, velocity, gap, 2 * seam, pull, room, n->steady, NONE, n->slot, n->part};
  return true;
}

static void add_solid_contacts(const Arena *arena, const Probe *probe, const Neighbours *all,
                               Contacts *contacts) {
  for (const Neighbour *n = all->items; n < all->items + all->count; n++) {
    Collider joined = n->collider;
    joined.endless |= covered_axes(all, n, probe->position);
    Feature features[3];
    int count = solid_features(&joined, probe->position, probe->radius, features);
    contacts->has_seam |= joined.endless != n->collider.endless || count != 1;
    if (count == 0 || contacts->count == MAX_CONTACTS - 4) continue; // leave room for walls
    Neighbour seen = *n;
    if (joined.endless != n->collider.endless)
      seen.distance = collider_proximity(&joined, probe->position).distance;
    contacts->count +=
        solid_contact(arena, probe, &seen, &features[0], &contacts->items[contacts->count]);
  }
}

Contact wall_contact(const Arena *arena, uint32_t wall, Vec3 position, double radius) {
  const Plane *plane = &arena->walls.items[wall].plane;
  double touching_gap = 64 * contact_skin(vec3_extent(position) + radius);
  return (Contact){plane->normal,
                   VEC3_ZERO,
                   plane_gap(plane, position, radius),
                   touching_gap,
                   0,
                   INFINITY,
                   INFINITY,
                   wall,
                   NONE,
                   0};
}

static void add_wall_contacts(const Arena *arena, Sight sight, const Probe *probe,
                              Contacts *contacts) {
  uint32_t first = contacts->count;
  for (uint32_t wall = 0; wall < arena->walls.count; wall++) {
    Contact contact = wall_contact(arena, wall, probe->position, probe->radius);
    if (contact.gap > probe->margin + contact.touching_gap) continue;
    if (sight == SIGHT_FLIGHT && arena->walls.items[wall].added > probe->time) continue;
    if (contacts->count == MAX_CONTACTS && contact.gap >= contacts->items[MAX_CONTACTS - 1].gap)
      continue;
    uint32_t place = contacts->count < MAX_CONTACTS ? contacts->count++ : MAX_CONTACTS - 1;
    for (; place > first && contact.gap < contacts->items[place - 1].gap; place--)
      contacts->items[place] = contacts->items[place - 1];
    contacts->items[place] = contact;
  }
}

void find_contacts(const Arena *arena, Sight sight, const Probe *probe, Contacts *contacts) {
  Neighbours all;
  find_neighbours(arena, sight, probe, &all);
  contacts->count = 0;
  contacts->depth = contacts->top_speed = 0;
  contacts->neighbourhood = INFINITY;
  for (const Neighbour *n = all.items; n < all.items + all.count; n++) {
    if (n->distance < -collider_seam(&n->collider))
      contacts->depth = greater(contacts->depth, -n->distance);
    contacts->neighbourhood =
        lesser(contacts->neighbourhood, solid_neighbourhood(&n->collider, probe->radius) / 2);
    Vec3 speeds = vec3_abs(vec3_sub(probe->velocity, surface_velocity(&n->body, probe->position)));
    contacts->top_speed = greater(contacts->top_speed, speeds.x + speeds.y + speeds.z);
  }
  contacts->has_seam = contacts->depth > 0;
  if (contacts->depth == 0) add_solid_contacts(arena, probe, &all, contacts);
  add_wall_contacts(arena, sight, probe, contacts);
}

double contacts_grace(const Contacts *contacts, Vec3 velocity, Vec3 acceleration) {
  if (contacts->neighbourhood == INFINITY) return 0;
  double distance = greater(contacts->neighbourhood, contacts->depth);
  double grace = time_to_close(distance, -contacts->top_speed, -vec3_length(acceleration));
  for (const Contact *c = contacts->items; c < contacts->items + contacts->count; c++) {
    if (c->slot == NONE) continue;
    double gap = greater(c->gap, 0) + c->touching_gap / 8,
           pull = vec3_dot(c->normal, acceleration) - c->pull;
    grace = lesser(grace, lesser(time_to_close(gap, contact_rate(c, velocity), pull), c->steady));
  }
  return greater(grace, DBL_MIN);
}
