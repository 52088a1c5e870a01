// The Path class.
#include "shared.h"

// The Path follows it in the same userdata.
typedef struct {
  int32_t engine_object;
  double length; // NAN until it is asked for
} PathLabel;

const Path *path_in(const void *userdata) {
  return (const Path *)((const PathLabel *)userdata + 1);
}

const Path *path_at(lua_State *L, int index, Place place) {
  const void *label = to_userdata(L, index, lua_topointer(L, PATH_METATABLE));
  if (!label) refuse_type(L, index, place, "Path");
  return path_in(label);
}

const Path *push_path(lua_State *L, const PathRecipe *recipe) {
  PathLabel *label = (PathLabel *)lua_newuserdatauv(L, sizeof *label + path_bytes(recipe), 0);
  *label = (PathLabel){NO_ENGINE_OBJECT, NAN};
  const Path *path = path_build(label + 1, recipe);
  lua_pushvalue(L, PATH_METATABLE);
  lua_setmetatable(L, -2);
  if (path->top_speed <= LARGEST) return path;
  lua_pop(L, 1);
  return NULL;
}

static uint32_t check_list(lua_State *L, uint32_t least, uint32_t most, const char *what) {
  if (!lua_istable(L, 1)) refuse_type(L, 1, argument(1), "table");
  size_t count = (size_t)lua_rawlen(L, 1);
  if (count < least || count > most)
    refuse(L, argument(1), "%d to %d %s expected, got %s", (int)least, (int)most, what,
           number_text(L, (double)count));
  return (uint32_t)count;
}

static Vec3 read_listed_point(lua_State *L, uint32_t index) {
  int top = lua_gettop(L);
  (void)lua_rawgeti(L, 1, index + 1);
  const Value *native = to_value(L, top + 1, VECTOR3);
  Vec3 point = native ? vector_read(native, VECTOR3) : vec3_all(NAN);
  // A name for it is made only if there may be a complaint.
  if (!(vec3_is_finite(point) && vec3_extent(point) <= LARGEST))
    point = point_at(L, top + 1, field_of(1, lua_pushfstring(L, "%d", (int)index + 1)));
  lua_settop(L, top);
  return point;
}

static int make_path(lua_State *L, PathForm form) {
  uint32_t count =
      check_list(L, 2, form == PATH_BEZIER ? MAX_BEZIER_POINTS : MAX_PATH_POINTS, "points");
  double seconds = finite_at(L, 2, argument(2));
  if (!(seconds >= SHORTEST_PATH_SECONDS && seconds <= LARGEST))
    refuse(L, argument(2), "a duration from 1e-6 to 1e9 seconds expected, got %s",
           number_text(L, seconds));
  Vec3 few[MAX_BEZIER_POINTS],
      *points =
          count <= COUNT_OF(few) ? few : (Vec3 *)lua_newuserdatauv(L, count * sizeof(Vec3), 0);
  for (uint32_t i = 0; i < count; i++) points[i] = read_listed_point(L, i);
  PathSection section = {seconds, count, form};
  PathRecipe recipe = {&section, points, 1, count};
  if (!push_path(L, &recipe))
    refuse(L, argument(2), "too few seconds: the speed would be over 1e9");
  return 1;
}

static int path_bezier(lua_State *L) { return make_path(L, PATH_BEZIER); }
static int path_line(lua_State *L) { return make_path(L, PATH_LINE); }
static int path_through(lua_State *L) { return make_path(L, PATH_THROUGH); }

static int path_join(lua_State *L) {
  enum { PATHS = 2, ITEM };
  uint32_t count = check_list(L, 1, MAX_PATH_POINTS / 2, "paths"), section_count = 0,
           point_count = 0;
  double seconds = 0;
  lua_settop(L, 1);
  lua_createtable(L, (int)count, 0); // a copy, which no finalizer can change
  for (uint32_t i = 1; i <= count; i++) {
    (void)lua_rawgeti(L, 1, i);
    const Path *path = path_at(L, ITEM, field_of(1, lua_pushfstring(L, "%d", (int)i)));
    section_count += path->recipe.section_count;
    point_count += path->recipe.point_count;
    seconds += path->duration;
    if (point_count > MAX_PATH_POINTS)
      refuse(L, argument(1), "too many points (the limit is %d)", MAX_PATH_POINTS);
    lua_settop(L, ITEM);
    lua_rawseti(L, PATHS, i);
  }
  if (seconds > LARGEST)
    refuse(L, argument(1), "at most 1e9 seconds in all expected, got %s", number_text(L, seconds));

  PathSection *sections = (PathSection *)lua_newuserdatauv(
      L, section_count * sizeof(PathSection) + point_count * sizeof(Vec3), 0);
  Vec3 *points = (Vec3 *)(sections + section_count);
  PathRecipe whole = {sections, points, 0, 0};
  for (uint32_t i = 1; i <= count; i++, lua_pop(L, 1)) {
    (void)lua_rawgeti(L, PATHS, i);
    const PathRecipe *part = &path_in(lua_touserdata(L, -1))->recipe;
    memcpy(sections + whole.section_count, part->sections, part->section_count * sizeof *sections);
    memcpy(points + whole.point_count, part->points, part->point_count * sizeof *points);
    whole.section_count += part->section_count;
    whole.point_count += part->point_count;
  }
  uint32_t gap = path_first_gap(&whole);
  for (uint32_t i = 1, passed = 0; gap && i <= count; i++, lua_pop(L, 1)) {
    (void)lua_rawgeti(L, PATHS, i);
    passed += path_in(lua_touserdata(L, -1))->recipe.section_count;
    if (passed > gap)
      refuse(L, argument(1), "there is a gap: path %d must begin where path %d ends", (int)i,
             (int)i - 1);
  }
  if (!push_path(L, &whole)) refuse(L, argument(1), "the speed would be over 1e9");
  return 1;
}

INLINE CurvePoint check_path_point(lua_State *L) {
  const Path *path = path_at(L, 1, argument(1));
  double time = number_at(L, 2, argument(2));
  if (isnan(time)) refuse(L, argument(2), "number expected, got nan");
  return path_at_time(path, time);
}

static int path_position(lua_State *L) { return give_vector(L, 3, check_path_point(L).position); }
static int path_velocity(lua_State *L) { return give_vector(L, 3, check_path_point(L).velocity); }

#define PATH_CLASS OWN_UPVALUE(ARENA_UPVALUES + 1)

static int path_index(lua_State *L) {
  lua_pushvalue(L, 2);
  if (lua_rawget(L, PATH_CLASS) != LUA_TNIL || lua_type(L, 2) != LUA_TSTRING) return 1;
  const Path *path = path_at(L, 1, argument(1));
  PathLabel *label = (PathLabel *)lua_touserdata(L, 1);
  if (strcmp(lua_tostring(L, 2), "duration") == 0) return push_number(L, path->duration);
  if (strcmp(lua_tostring(L, 2), "length") != 0) return push_nil(L);
  if (isnan(label->length)) label->length = path_length(path);
  return push_number(L, label->length);
}

static int path_assign(lua_State *L) {
  return luaL_error(L, "a Path cannot be changed: make another");
}

void open_path(lua_State *L) {
  static const luaL_Reg functions[] = {{"Bezier", path_bezier},
                                       {"Line", path_line},
                                       {"Through", path_through},
                                       {"Join", path_join},
                                       {"Position", path_position},
                                       {"Velocity", path_velocity},
                                       {NULL, NULL}};
  static const luaL_Reg events[] = {
      {"__index", path_index}, {"__newindex", path_assign}, {NULL, NULL}};
  lua_newtable(L);
  int class_table = lua_gettop(L);
  add_methods(L, functions);
  lua_pushvalue(L, PATH_METATABLE);
  push_arena_upvalues(L);
  lua_pushvalue(L, class_table);
  set_functions(L, events, ARENA_UPVALUES + 1);
  lua_pushliteral(L, "Path");
  lua_setfield(L, -2, "__name");
  lua_pushvalue(L, class_table);
  lua_setfield(L, -2, "__metatable");
  lua_settop(L, class_table);
}
