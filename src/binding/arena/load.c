// Arena:Load. It trusts nothing, builds a whole new arena, and only then exchanges the two.
#include "save_format.h"

// The stack. EARLIER lists each numbered value and then its Tag.
enum { SAVED = 2, DECODE, LOADED, EARLIER, LOADED_REFS, LOADED_WALLS, LOADED_VALUE };

static void require_whole(lua_State *L, bool is_whole) {
  if (!is_whole) refuse(L, argument(SAVED), "the save is damaged");
}

// Gives what lies between the header and the checksum.
static Stream open_save(lua_State *L) {
  if (lua_type(L, SAVED) != LUA_TSTRING) refuse_type(L, SAVED, argument(SAVED), "string");
  size_t length;
  const uint8_t *bytes = (const uint8_t *)lua_tolstring(L, SAVED, &length);
  Stream s = stream_from_bytes(bytes, length);
  uint64_t magic, version, size, checksum;
  stream_fixed(&s, &magic, 4);
  if (!s.is_damaged && magic != SAVE_MAGIC)
    refuse(L, argument(SAVED), "the string is not a save, or is damaged");
  stream_fixed(&s, &version, 4);
  if (version > SAVE_VERSION)
    refuse(L, argument(SAVED),
           "the save is of a later version (%s, and this reads up to %d), or is damaged",
           number_text(L, (double)version), SAVE_VERSION);
  stream_fixed(&s, &size, 8);
  if (s.is_damaged || size > length)
    refuse(L, argument(SAVED), "the save is cut short, or is damaged");
  require_whole(L,
                version > 0 && size == length && size >= SAVE_HEADER_BYTES + SAVE_CHECKSUM_BYTES);
  s.place = length - SAVE_CHECKSUM_BYTES;
  stream_fixed(&s, &checksum, SAVE_CHECKSUM_BYTES);
  require_whole(L, checksum == hash_bytes(bytes, length - SAVE_CHECKSUM_BYTES));
  return stream_from_bytes(bytes + SAVE_HEADER_BYTES,
                           length - SAVE_HEADER_BYTES - SAVE_CHECKSUM_BYTES);
}

static bool is_point(Vec3 v) { return vec3_is_finite(v) && vec3_extent(v) <= LARGEST; }

static void read_path(lua_State *L, Stream *s) {
  PathRecipe recipe;
  recipe.section_count = (uint32_t)stream_whole(s, 0, MAX_PATH_POINTS / 2);
  recipe.point_count = (uint32_t)stream_whole(s, 0, MAX_PATH_POINTS);
  require_whole(L, recipe.section_count > 0 &&
                       (size_t)recipe.section_count + recipe.point_count <= stream_left(s));
  PathSection *sections = (PathSection *)lua_newuserdatauv(
      L, recipe.section_count * sizeof(PathSection) + recipe.point_count * sizeof(Vec3), 0);
  Vec3 *points = (Vec3 *)(sections + recipe.section_count);
  uint64_t counted = 0;
  double seconds = 0;
  for (PathSection *section = sections; section < sections + recipe.section_count; section++) {
    *section = (PathSection){0, 0, PATH_BEZIER};
    describe_section(s, section);
    require_whole(L, section->point_count >= 2 && section->seconds >= SHORTEST_PATH_SECONDS);
    counted += section->point_count;
    seconds += section->seconds;
  }
  for (Vec3 *point = points; point < points + recipe.point_count; point++) {
    stream_vector(s, point);
    require_whole(L, is_point(*point));
  }
  recipe.sections = sections;
  recipe.points = points;
  require_whole(L, !s->is_damaged && counted == recipe.point_count && seconds <= 2 * LARGEST &&
                       !path_first_gap(&recipe) && push_path(L, &recipe));
  lua_replace(L, LOADED_VALUE);
}

static void read_parts(lua_State *L, Stream *s) {
  uint32_t count = (uint32_t)stream_whole(s, 0, MAX_PARTS);
  require_whole(L, count > 0 && count <= stream_left(s));
  Part *parts;
  Compound *compound = push_compound(L, count, &parts);
  for (Part *part = parts; part < parts + count; part++) {
    describe_part(s, part);
    Quat q = part->pose.rotation;
    require_whole(L, is_point(part->pose.position) && is_point(part->half) &&
                         vec3_least(part->half) >= 0 && part->radius >= 0 &&
                         part->radius <= LARGEST && fabs(quat_dot(q, q) - 1) < 1e-6);
  }
  *compound = compound_of(parts, count);
}

static void read_text(lua_State *L, Stream *s) {
  size_t length = (size_t)stream_whole(s, 0, SIZE_MAX);
  require_whole(L, !s->is_damaged && length <= stream_left(s));
  lua_pushlstring(L, (const char *)s->bytes + s->place, length);
  s->place += length;
}

static void read_encoded(lua_State *L, Stream *s) {
  if (!lua_toboolean(L, DECODE))
    refuse(L, argument(DECODE), "a decode function expected, since the save has encoded data");
  lua_pushvalue(L, DECODE);
  read_text(L, s);
  lua_call(L, 1, 1);
}

// Pushes the next value, and returns the tag that it was first given with.
static Tag read_value(lua_State *L, Stream *s, int64_t *numbered) {
  Tag tag = (Tag)stream_whole(s, 0, TAG_AGAIN);
  uint64_t whole;
  double number;
  switch (tag) {
  case TAG_FALSE:
  case TAG_TRUE: lua_pushboolean(L, tag == TAG_TRUE); return tag;
  case TAG_INTEGER:
    whole = stream_whole(s, 0, UINT64_MAX);
    push_integer(L, (int64_t)(whole >> 1 ^ (0 - (whole & 1))));
    return tag;
  case TAG_FLOAT:
    stream_real(s, &number);
    lua_pushnumber(L, isnan(number) ? NAN : number); // LuaJIT takes some NaNs for pointers
    return tag;
  case TAG_AGAIN:
    whole = stream_whole(s, 0, UINT32_MAX);
    require_whole(L, (int64_t)whole < *numbered);
    (void)lua_rawgeti(L, EARLIER, 2 * (int64_t)whole + 1);
    (void)lua_rawgeti(L, EARLIER, 2 * (int64_t)whole + 2);
    return (Tag)(int)lua_tonumber(L, -1);
  case TAG_STRING: read_text(L, s); break;
  case TAG_ENCODED: read_encoded(L, s); break;
  case TAG_PATH: read_path(L, s); break;
  case TAG_PARTS: read_parts(L, s); break;
  }
  lua_pushvalue(L, LOADED_VALUE);
  lua_rawseti(L, EARLIER, 2 * *numbered + 1);
  push_integer(L, tag);
  lua_rawseti(L, EARLIER, 2 * *numbered + 2);
  ++*numbered;
  return tag;
}

static void name_wall(lua_State *L, Id key) {
  lua_pushvalue(L, LOADED_VALUE);
  require_whole(L, lua_rawget(L, LOADED_WALLS) == LUA_TNIL);
  lua_pushvalue(L, LOADED_VALUE);
  push_integer(L, key);
  lua_rawset(L, LOADED_WALLS);
}

static void read_holdings(lua_State *L, Stream *s, Handle *loaded) {
  HoldingCursor cursor = {0, 0, 0};
  int64_t numbered = 0;
  for (Holding holding; arena_next_holding(arena_in(loaded), &cursor, &holding);
       lua_settop(L, LOADED_VALUE - 1)) {
    Tag tag = read_value(L, s, &numbered);
    require_whole(L, !s->is_damaged && (tag == TAG_PATH) == (holding.path != NULL) &&
                         (tag == TAG_PARTS) == (holding.compound != NULL));
    require_whole(L, !holding.wall_key || tag == TAG_STRING);
    if (holding.wall_key) name_wall(L, holding.wall_key);
    if (holding.path) *holding.path = path_in(lua_touserdata(L, LOADED_VALUE));
    if (holding.compound) *holding.compound = (const Compound *)lua_touserdata(L, LOADED_VALUE);
    *holding.ref =
        lua_isnil(L, LOADED_VALUE) ? 0 : keep_value(L, loaded, LOADED_REFS, LOADED_VALUE);
  }
  require_whole(L, stream_left(s) == 0);
}

// Nothing here can fail.
static void exchange(lua_State *L, Handle *handle, Handle *loaded) {
  arena_swap(arena_in(handle), arena_in(loaded));
  handle->refs = loaded->refs;
  handle->free_ref = loaded->free_ref;
  handle->free_refs = loaded->free_refs;
  handle->deliveries++; // a handler that is running was called about the old state
  (void)lua_getuservalue(L, 1);
  (void)lua_getuservalue(L, LOADED);
  for (int slot = 1; slot < KIND_TABLE; slot++) {
    (void)lua_rawgeti(L, -1, slot);
    lua_rawseti(L, -3, slot);
  }
}

int load_arena(lua_State *L) {
  Handle *handle = check_handle(L);
  Stream s = open_save(L);
  lua_settop(L, DECODE);
  handler_at(L, DECODE, argument(DECODE));
  const Stream whole = s;
  Census census;
  require_whole(L, arena_read_census(s, &census) == LOAD_OK);
  Handle *loaded = push_handle(L);
  for (Shortage shortage; (shortage = arena_census_shortage(arena_in(loaded), &census)).bytes;)
    grow_store(L, LOADED, shortage);
  LoadResult result = arena_load(arena_in(loaded), arena_in(handle), &s);
  require_whole(L, result != LOAD_DAMAGED);
  if (result == LOAD_OK) {
    lua_newtable(L);
    push_anchored(L, LOADED, REF_TABLE);
    push_anchored(L, LOADED, WALL_TABLE);
    read_holdings(L, &s, loaded);
    require_whole(L, arena_finish_loading(arena_in(loaded)) == LOAD_OK);
  }
  uint32_t kinds = arena_counts(arena_in(handle)).kinds; // which `decode` may have added to
  if (kinds != census.rows[STORE_KINDS])
    refuse(L, argument(SAVED), "the save is for other kinds: it has %d, and the arena %d",
           (int)census.rows[STORE_KINDS], (int)kinds);
  if (result != LOAD_OK)
    refuse(L, argument(SAVED),
           "the save is for other kinds: kind %d, in the order of Define, has other options",
           (int)arena_matching_kinds(arena_in(handle), whole) + 1);
  exchange(L, handle, loaded);
  return 0;
}
