#include "engine/formats/notes.h"

#include "engine/base/shared.h"
#include "engine/formats/cell.h"

#include <glib/gi18n-lib.h>

#define MAX_REMARKS 20
#define MAX_REASONS 30
#define MAX_SPANS 100
#define MAX_NAMES 20

typedef struct {
  char *reason;
  gsize n_lines;
  guint n_spans;
  struct {
    gsize first, last;
  } spans[MAX_SPANS];
  gboolean is_cut_short;
} Group;

struct SxNotes {
  GPtrArray *remarks;
  gsize n_untold;
  guint n_groups;
  Group groups[MAX_REASONS + 1]; /* the last takes every further reason */
};

SxNotes *sx_notes_new(void) {
  SxNotes *notes = g_new0(SxNotes, 1);
  notes->remarks = g_ptr_array_new_with_free_func(g_free);
  return notes;
}

void sx_notes_free(SxNotes *notes) {
  for (guint i = 0; i < notes->n_groups; i++)
    g_free(notes->groups[i].reason);
  g_ptr_array_unref(notes->remarks);
  g_free(notes);
}

void sx_notes_add(SxNotes *notes, const char *format, ...) {
  if (notes->remarks->len == MAX_REMARKS) {
    notes->n_untold++;
    return;
  }
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(notes->remarks, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

static Group *find_group(SxNotes *notes, const char *reason) {
  guint index = 0;
  while (index < MIN(notes->n_groups, MAX_REASONS) &&
         !g_str_equal(notes->groups[index].reason, reason))
    index++;
  if (index == notes->n_groups)
    notes->groups[notes->n_groups++].reason =
        g_strdup(index < MAX_REASONS ? reason : _("other faults of these kinds"));
  return &notes->groups[index];
}

void sx_notes_leave_out(SxNotes *notes, gsize line, const char *reason) {
  Group *group = find_group(notes, reason);
  group->n_lines++;
  if (group->n_spans > 0 && group->spans[group->n_spans - 1].last + 1 == line) {
    group->spans[group->n_spans - 1].last = line;
  } else if (group->n_spans < MAX_SPANS) {
    group->spans[group->n_spans].first = line;
    group->spans[group->n_spans++].last = line;
  } else {
    group->is_cut_short = TRUE;
  }
}

static char *describe(const Group *group) {
  g_autoptr(GString) lines = g_string_new(NULL);
  for (guint i = 0; i < group->n_spans; i++) {
    g_string_append_printf(lines, "%s%zu", i > 0 ? ", " : "", group->spans[i].first);
    if (group->spans[i].last > group->spans[i].first)
      g_string_append_printf(lines, "–%zu", group->spans[i].last);
  }
  if (group->is_cut_short)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%zu line was left out (%s…): %s.",
                                       "%zu lines were left out (%s…): %s.", group->n_lines),
                           group->n_lines, lines->str, group->reason);
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Line %s was left out: %s.",
                                     "Lines %s were left out: %s.", group->n_lines),
                         lines->str, group->reason);
}

const char *const *sx_notes_list(const SxNotes *notes) {
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < notes->n_groups; i++)
    g_ptr_array_add(all, describe(&notes->groups[i]));
  for (guint i = 0; i < notes->remarks->len; i++)
    g_ptr_array_add(all, g_strdup(notes->remarks->pdata[i]));
  if (notes->n_untold > 0)
    g_ptr_array_add(all,
                    g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "There is %zu more such note.",
                                                "There are %zu more such notes.", notes->n_untold),
                                    notes->n_untold));
  return sx_shared_strings((const char *const *)all->pdata, all->len);
}

char *sx_notes_quote_names(const GPtrArray *names) {
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < MIN(names->len, MAX_NAMES); i++) {
    g_autofree char *excerpt = sx_cell_excerpt(names->pdata[i]);
    g_string_append_printf(list, "%s“%s”", i > 0 ? ", " : "", excerpt);
  }
  if (names->len > MAX_NAMES)
    g_string_append_printf(list, _("… (%u in all)"), names->len);
  return g_string_free(list, FALSE);
}
