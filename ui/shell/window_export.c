/* Pictures, animations, data and models, to a file or the clipboard. */
#include "engine/base/shared.h"
#include "engine/formats/export.h"
#include "engine/formats/output.h"
#include "ui/render/export.h"
#include "ui/render/theme.h"
#include "ui/shell/file_chooser.h"
#include "ui/shell/reading.h"
#include "ui/shell/window_private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Twice the screen's pixels stay sharp on a slide. */
#define STILL_SCALE 2

typedef struct {
  SxWindow *window;
  SxPool *pool;
  const SxScene *scene;
  const SxResult *result; /* the one on screen */
  SxExport picture;
  gboolean wants_answer;
  SxJobWork work;
  const char *extension;
  const SxExporter *exporter;
  GFile *file;
  cairo_surface_t *image;
} Exporting;

static void clear_exporting(gpointer block) {
  Exporting *job = block;
  sx_shared_unref(job->scene);
  sx_shared_unref(job->result);
  g_clear_object(&job->file);
  g_clear_pointer(&job->image, cairo_surface_destroy);
}

static Exporting *new_exporting(SxWindow *self) {
  SxPlayer *player = sx_canvas_get_player(sx_window_get_canvas(self));
  const SxScene *scene = sx_session_get_scene(self->session);
  const SxPlotStyle *style = sx_player_get_style(player);
  Exporting *job = sx_shared_new(sizeof *job, clear_exporting);
  *job = (Exporting){self, sx_application_get_pool(self->application), sx_shared_ref(scene),
                     sx_shared_ref(sx_player_get_result(player)),
                     sx_export_defaults(&scene->view, style->width, style->height)};
  job->picture.style.theme = style->theme;
  job->picture.style.magnify = style->magnify;
  memcpy(job->picture.style.font, style->font, sizeof style->font);
  /* A state on the way to a known answer is not what anyone means to keep. */
  const SxDelivery *delivery = sx_player_get_delivery(player);
  job->wants_answer = !delivery || delivery->is_travelling || job->result->data != scene->data ||
                      job->result->settings != scene->runs[0];
  return job;
}

/* Replaces the result on screen with the scene's finished one. */
static gboolean find_answer(Exporting *job, SxTask *task, GError **error) {
  g_autoptr(SxRun) run =
      sx_run_new(job->scene->data, job->scene->runs[0], SX_RUN_FASTEST, job->result, job->pool);
  gboolean needs_model = !job->exporter || job->exporter->applies != sx_export_needs_points;
  if (needs_model && !sx_run_finish(run, task, error))
    return FALSE;
  sx_shared_take(&job->result, sx_run_result(run));
  return TRUE;
}

static gboolean write_bytes(GFile *file, GBytes *owned, GError **error) {
  g_autoptr(GBytes) bytes = owned;
  return bytes &&
         sx_write_file(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

/* The ending that the user typed decides the format. */
static SxExportFormat format_of(const Exporting *job) {
  g_autofree char *name = g_file_get_basename(job->file);
  SxExportFormat format = SX_EXPORT_PNG;
  if (!sx_export_format_for_name(name, &format, NULL)) {
    g_autofree char *usual = g_strconcat("picture.", job->extension, NULL);
    sx_export_format_for_name(usual, &format, NULL);
  }
  return format;
}

static gboolean write_still(gpointer data, SxTask *task, GError **error) {
  Exporting *job = data;
  job->picture.scale = STILL_SCALE;
  return (!job->wants_answer || find_answer(job, task, error)) &&
         write_bytes(
             job->file,
             sx_export_still(&job->picture, job->result, format_of(job), job->pool, task, error),
             error);
}

static gboolean write_run(gpointer data, SxTask *task, GError **error) {
  const Exporting *job = data;
  return write_bytes(
      job->file, sx_export_run(&job->picture, job->scene, format_of(job), job->pool, task, error),
      error);
}

static gboolean write_data(gpointer data, SxTask *task, GError **error) {
  Exporting *job = data;
  const SxSnapshot *snapshot = job->wants_answer ? NULL : job->result->snapshot;
  gboolean is_answer = snapshot && snapshot->status != SX_STATUS_RUNNING && !job->result->stand_in;
  return (is_answer || find_answer(job, task, error)) &&
         job->exporter->applies(job->result, error) &&
         job->exporter->write(job->result, job->file, task, error);
}

static void on_written(gpointer data, const GError *error) {
  const Exporting *job = data;
  if (error) {
    sx_window_report(job->window, _("Cannot Export"), error);
    return;
  }
  g_autofree char *name = sx_file_title(job->file);
  g_autoptr(GString) names = g_string_new(name);
  g_autofree char *uri = g_file_get_uri(job->file);
  const char *const *suffix = job->exporter ? job->exporter->companions : NULL;
  for (; suffix && *suffix; suffix++) {
    g_autofree char *companion_uri = g_strconcat(uri, *suffix, NULL);
    g_autoptr(GFile) companion = g_file_new_for_uri(companion_uri);
    if (g_file_query_exists(companion, NULL))
      g_string_append_printf(names, ", %s%s", name, *suffix);
  }
  g_autofree char *message = g_strdup_printf(_("Exported %s"), names->str);
  g_set_object(&job->window->last_file, job->file);
  sx_window_toast(job->window, message);
}

static void on_file_chosen(GtkWindow *window, GFile *file, gconstpointer data) {
  sx_autoshared Exporting *job = (Exporting *)data;
  if (!file)
    return;
  job->file = g_object_ref(file);
  sx_job_bar_start(job->window->jobs, _("Exporting…"), job->work, on_written, sx_shared_ref(job));
}

static void ask_for_file(Exporting *job, SxJobWork work, const char *extension) {
  g_autofree char *name = sx_window_dup_name(job->window);
  job->work = work;
  job->extension = g_intern_string(extension);
  sx_choose_file_to_save(GTK_WINDOW(job->window), _("Export"), name, job->extension,
                         job->window->last_file, on_file_chosen, job);
}

static void export_picture(GSimpleAction *action, GVariant *extension, gpointer window) {
  ask_for_file(new_exporting(window), write_still, g_variant_get_string(extension, NULL));
}

static void export_run(GSimpleAction *action, GVariant *extension, gpointer window) {
  ask_for_file(new_exporting(window), write_run, g_variant_get_string(extension, NULL));
}

static void export_data(GSimpleAction *action, GVariant *id, gpointer window) {
  sx_autoshared Exporting *job = new_exporting(window);
  g_autoptr(GError) error = NULL;
  job->exporter = sx_export_find(g_variant_get_string(id, NULL));
  if (!job->exporter)
    return;
  if (job->result && !job->exporter->applies(job->result, &error))
    sx_window_report(window, _("Cannot Export"), error);
  else
    ask_for_file(sx_shared_ref(job), write_data, job->exporter->extension);
}

static gboolean paint_image(gpointer data, SxTask *task, GError **error) {
  Exporting *job = data;
  job->picture.scale = STILL_SCALE;
  if (!job->wants_answer || find_answer(job, task, error))
    job->image = sx_export_image(&job->picture, job->result, job->pool, task, error);
  return job->image != NULL;
}

static void on_painted(gpointer data, const GError *error) {
  const Exporting *job = data;
  if (error) {
    sx_window_report(job->window, _("Cannot Copy the Picture"), error);
    return;
  }
  g_autoptr(GdkPixbuf) pixbuf =
      gdk_pixbuf_get_from_surface(job->image, 0, 0, cairo_image_surface_get_width(job->image),
                                  cairo_image_surface_get_height(job->image));
  g_autoptr(GdkTexture) texture = gdk_texture_new_for_pixbuf(pixbuf);
  gdk_clipboard_set_texture(gtk_widget_get_clipboard(GTK_WIDGET(job->window)), texture);
  sx_window_toast(job->window, _("Picture copied"));
}

static void copy_picture(GSimpleAction *action, GVariant *unused, gpointer window) {
  sx_job_bar_start(SX_WINDOW(window)->jobs, _("Copying the picture…"), paint_image, on_painted,
                   new_exporting(window));
}

void sx_window_add_export_commands(SxWindow *self) {
  static const GActionEntry entries[] = {{"export-picture", export_picture, "s"},
                                         {"export-run", export_run, "s"},
                                         {"export-data", export_data, "s"},
                                         {"copy-picture", copy_picture}};
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  for (const SxExporter *const *exporter = sx_exports; *exporter; exporter++) {
    g_autofree char *action = g_strconcat("win.export-data::", (*exporter)->id, NULL);
    g_autofree char *label = g_strconcat(_((*exporter)->title), "…", NULL);
    g_menu_append(self->data_exports_menu, label, action);
  }
}
