/* Imports run app → ui → engine, and within the last two a folder uses only those before it in the
 * meson.build above them. */
#include <glib.h>

typedef struct {
  GPtrArray *folders; /* "engine/base", …, "app": each may use those before it */
  GRegex *include;
  guint n_files;
} Rules;

static char *read_source(const char *path) {
  g_autofree char *whole = g_build_filename(SX_SOURCE_ROOT, path, NULL);
  char *text = NULL;
  g_assert_true(g_file_get_contents(whole, &text, NULL, NULL));
  return text;
}

static void list_folders(GPtrArray *folders, const char *top) {
  g_autofree char *path = g_build_filename(top, "meson.build", NULL), *text = read_source(path);
  g_autoptr(GRegex) subdir = g_regex_new("subdir\\('(\\w+)'\\)", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(subdir, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_ptr_array_add(folders, g_strdup_printf("%s/%s/", top, name));
  }
}

static guint rank(const Rules *rules, const char *path) {
  guint index = 0;
  while (index < rules->folders->len && !g_str_has_prefix(path, rules->folders->pdata[index]))
    index++;
  return index;
}

static gboolean may_include(const Rules *rules, const char *path, const char *header,
                            gboolean is_ours) {
  gboolean has_window =
      rank(rules, path) >= rank(rules, "ui/widgets/") && !g_str_has_prefix(path, "app/cli/");
  if (is_ours)
    return rank(rules, header) <= rank(rules, path) &&
           (has_window || rank(rules, header) < rank(rules, "ui/widgets/") ||
            g_str_has_prefix(header, "app/cli/"));
  if (g_regex_match_simple("^(gtk|gdk|adwaita)", header, 0, 0))
    return has_window;
  if (g_regex_match_simple("^(cairo|pango)", header, 0, 0))
    return rank(rules, path) >= rank(rules, "ui/render/");
  if (g_regex_match_simple("^(gio|glib-object)", header, 0, 0))
    return rank(rules, path) >= rank(rules, "engine/formats/");
  return !g_str_has_prefix(header, "libsvm");
}

static void check_file(Rules *rules, const char *path) {
  g_autofree char *text = read_source(path);
  g_autoptr(GMatchInfo) match = NULL;
  rules->n_files++;
  if (rank(rules, path) == rules->folders->len)
    g_test_fail_printf("%s is in no listed folder", path);
  if (g_str_has_prefix(path, "engine/") &&
      g_regex_match_simple("\\b(g_print|g_printerr|printf|puts)\\(", text, 0, 0))
    g_test_fail_printf("%s prints", path);
  for (g_regex_match(rules->include, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    g_autofree char *quote = g_match_info_fetch(match, 1), *header = g_match_info_fetch(match, 2);
    if (!may_include(rules, path, header, *quote == '"'))
      g_test_fail_printf("%s may not include %s", path, header);
  }
}

static void check_folder(Rules *rules, const char *folder) {
  g_autofree char *whole = g_build_filename(SX_SOURCE_ROOT, folder, NULL);
  g_autoptr(GDir) listing = g_dir_open(whole, 0, NULL);
  for (const char *name; listing && (name = g_dir_read_name(listing));) {
    g_autofree char *path = g_strconcat(folder, "/", name, NULL);
    if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h"))
      check_file(rules, path);
    else
      check_folder(rules, path);
  }
}

static void test_imports_run_one_way(void) {
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GRegex) include = g_regex_new("^#include ([\"<])([^\">]+)", G_REGEX_MULTILINE, 0, NULL);
  list_folders(folders, "engine");
  list_folders(folders, "ui");
  g_ptr_array_add(folders, g_strdup("app/"));
  Rules rules = {folders, include};

  g_assert_false(may_include(&rules, "engine/data/a.c", "engine/model/b.h", TRUE));
  g_assert_false(may_include(&rules, "engine/session/a.c", "cairo.h", FALSE));
  g_assert_false(may_include(&rules, "app/cli/a.c", "ui/shell/b.h", TRUE));
  check_folder(&rules, "engine");
  check_folder(&rules, "ui");
  check_folder(&rules, "app");
  g_assert_cmpuint(rules.n_files, >, 100);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/layering/imports-run-one-way", test_imports_run_one_way);
  return g_test_run();
}
