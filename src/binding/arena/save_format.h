// What Save and Load agree on, around the core's own description. docs/saves.md gives the format.
#ifndef RICOCHET_SAVE_FORMAT_H
#define RICOCHET_SAVE_FORMAT_H

#include "shared.h"

#define SAVE_MAGIC UINT64_C(0x4F434952) // "RICO"
enum { SAVE_VERSION = 1, SAVE_HEADER_BYTES = 16, SAVE_CHECKSUM_BYTES = 8 };

// What a value begins with. A string, an encoded value, a path or a list of parts is given once,
// and after that by its number among all of these.
typedef enum {
  TAG_FALSE,
  TAG_TRUE,
  TAG_INTEGER,
  TAG_FLOAT,
  TAG_STRING,
  TAG_ENCODED,
  TAG_PATH,
  TAG_PARTS,
  TAG_AGAIN
} Tag;

INLINE void describe_section(Stream *s, PathSection *section) {
  section->form = (PathForm)stream_whole(s, section->form, PATH_FORMS - 1);
  section->point_count = (uint32_t)stream_whole(
      s, section->point_count, section->form == PATH_BEZIER ? MAX_BEZIER_POINTS : MAX_PATH_POINTS);
  stream_real(s, &section->seconds);
}

INLINE void describe_part(Stream *s, Part *part) {
  stream_vector(s, &part->pose.position);
  stream_rotation(s, &part->pose.rotation);
  stream_vector(s, &part->half);
  stream_real(s, &part->radius);
}

INTERNAL int load_arena(lua_State *L);

#endif
