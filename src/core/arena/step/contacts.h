// The surfaces that a ball touches or nearly does. Solids that touch each other give one surface.
#ifndef RICOCHET_CONTACTS_H
#define RICOCHET_CONTACTS_H

#include "sight.h"

enum { MAX_CONTACTS = 16 };

typedef struct {
  Vec3 normal;   // unit, within the plane of play
  Vec3 velocity; // of the surface
  double gap;
  double touching_gap; // the widest that counts as none
  double pull;         // bounds how fast the surface can speed up towards the ball, or away
  double room;         // how far the ball can go along it before it may end or bend
  double steady;       // the seconds until its motion next changes
  uint32_t wall, slot, part;
} Contact;

typedef struct {
  Contact items[MAX_CONTACTS]; // solids first, and each sort nearest first
  uint32_t count;
  bool has_seam;        // a cast would see some solid otherwise than it is listed
  double depth;         // of the ball's centre inside a solid, or 0. Then no solid is listed
  double neighbourhood; // within this distance, the list holds
  double top_speed;     // of the ball against any solid that is near
} Contacts;

typedef struct {
  Vec3 position, velocity;
  double radius;
  double time, residual; // the moment is their sum
  double margin;         // the widest gap of interest, beyond a solid's own neighbourhood
  uint32_t mask;
} Probe;

INTERNAL void find_contacts(const Arena *arena, Sight sight, const Probe *probe,
                            Contacts *contacts);

INLINE double contact_rate(const Contact *contact, Vec3 velocity) {
  double rate = vec3_dot(contact->normal, vec3_sub(velocity, contact->velocity));
  return fabs(rate) > parallel_slack(velocity) + parallel_slack(contact->velocity) ? rate : 0;
}

INLINE bool contact_is_still(const Contact *contact) {
  return vec3_is_zero(contact->velocity) && contact->steady == INFINITY && contact->pull == 0;
}

INTERNAL Contact wall_contact(const Arena *arena, uint32_t wall, Vec3 position, double radius);

// For how long a ball can ignore these solids and be sure of missing no real contact.
INTERNAL double contacts_grace(const Contacts *contacts, Vec3 velocity, Vec3 acceleration);

#endif
