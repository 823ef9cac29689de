#include "app/cli/report.h"

#include "engine/formats/settings_json.h"
#include "ui/text/number.h"
#include "ui/text/summary.h"

#include <glib/gi18n-lib.h>

#define TITLE_WIDTH 19
#define DIGITS 7
#define MAX_LISTED 8

/* Those that were trained on, in the data's order. */
static GPtrArray *list_classes(const SxModel *model) {
  GPtrArray *names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  for (guint label = 0; model->class_names[label]; label++)
    for (guint i = 0; i < model->predictor->n_classes; i++)
      if (model->labels[i] == label)
        g_ptr_array_add(names, (gpointer)model->class_names[label]);
  return names;
}

static void add_line(GString *text, const char *title, const char *format, ...) G_GNUC_PRINTF(3, 4);

static void add_line(GString *text, const char *title, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *value = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  sx_append_aligned(text, title, TITLE_WIDTH, value);
}

static void add_names(GString *text, const char *title, const char *const *names) {
  guint count = g_strv_length((GStrv)names);
  g_autoptr(GString) list = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    if (i + 1 < MAX_LISTED || i + 1 == count)
      g_string_append_printf(list, "%s%s", i == 0 ? "" : i < MAX_LISTED ? ", " : " … ", names[i]);
  add_line(text, title, "%u: %s", count, list->str);
}

static void add_data(GString *text, const SxRequest *request, const SxCliJob *job,
                     const SxResult *result) {
  const SxModel *model = result->model;
  g_autofree char *count = sx_text_count(result->n_train);
  add_line(text, _("Data"),
           g_dngettext(GETTEXT_PACKAGE, "%s, %s training point", "%s, %s training points",
                       result->n_train),
           request->operands[0], count);
  add_names(text, _("Features"), model->feature_names);
  if (job->label_column)
    add_line(text, _("Label column"), "%s", job->label_column);
  g_autoptr(GPtrArray) classes = list_classes(model);
  if (classes->len == 2)
    add_line(text, _("Classes"), _("2: %s as −1, %s as +1"), model->class_names[model->labels[0]],
             model->class_names[model->labels[1]]);
  else
    add_names(text, _("Classes"), (const char *const *)classes->pdata);
}

static void add_accuracy(GString *text, const char *title, gsize correct, gsize total,
                         const char *origin) {
  g_autofree char *share = sx_text_percentage(correct, total);
  g_autofree char *part = sx_text_count(correct), *whole = sx_text_count(total);
  add_line(text, title, _("%s (%s of %s, from %s)"), share, part, whole, origin);
}

static void add_figure(GString *text, const SxResult *result, const char *title, const char *name,
                       int digits, const char *remark) {
  if (!sx_numbers_has(&result->snapshot->scalars, name))
    return;
  g_autofree char *value = sx_text_number(sx_numbers_get(&result->snapshot->scalars, name), digits);
  add_line(text, title, "%s%s%s", value, *remark ? " " : "", remark);
}

static const char *describe_space(const SxResult *result, gboolean is_linear) {
  if (!is_linear)
    return _("in the kernel’s feature space");
  return result->settings->scaling ? _("in scaled units") : _("in the data’s units");
}

static void add_model(GString *text, const SxResult *result) {
  g_autofree double *w = g_new(double, result->data->n_features);
  double b = 0;
  gboolean is_linear = sx_model_get_plane(result->model, w, &b);
  if (result->support && result->notices & (SX_NOTICE_SQUARED_SLACK | SX_NOTICE_HARD_MARGIN))
    add_line(text, _("Support vectors"), "%zu", result->n_free + result->n_bounded);
  else if (result->support)
    add_line(text, _("Support vectors"),
             result->notices & SX_NOTICE_OWN_BOUNDS ? _("%zu (%zu free, %zu at their bound)")
                                                    : _("%zu (%zu free, %zu at C)"),
             result->n_free + result->n_bounded, result->n_free, result->n_bounded);
  add_figure(text, result, _("Dual objective"), SX_DUAL_OBJECTIVE, DIGITS, "");
  add_figure(text, result, _("Duality gap"), SX_DUALITY_GAP, 2, _("(relative)"));
  add_figure(text, result, _("Margin width"), SX_MARGIN_WIDTH, 4,
             describe_space(result, is_linear));
  add_figure(text, result, _("Centre margin"), SX_CENTRE_MARGIN, 4,
             describe_space(result, is_linear));
  add_figure(text, result, "ρ", SX_RHO, DIGITS, _("(f, w and b are divided by it)"));
  add_figure(text, result, _("Equivalent C"), SX_EQUIVALENT_COST, DIGITS, "");
  add_figure(text, result, _("RMS residual"), SX_RMS_RESIDUAL, DIGITS, "");
  add_figure(text, result, _("Loss"), SX_LOSS, DIGITS, "");
  add_figure(text, result, _("Novikoff’s bound"), SX_NOVIKOFF_BOUND, DIGITS, _("steps"));
  g_autofree char *equation = sx_text_equation(result);
  if (equation)
    add_line(text, _("Model"), "%s", equation);
}

void sx_report_for_people(const SxRequest *request, const SxCliJob *job, const SxResult *result) {
  g_autoptr(GString) text = g_string_new(NULL);
  add_data(text, request, job, result);
  g_autofree char *settings = sx_text_settings(result);
  add_line(text, _("Learner"), "%s", settings);
  if (result->settings->scaling)
    add_line(text, _("Scaling"), "%s",
             _(sx_scale_param.choices[result->settings->scaling->method]->title));

  guint64 n_steps = result->snapshot->steps;
  g_autofree char *steps = sx_text_count(n_steps),
                  *time = sx_text_number(result->seconds * 1000, 3);
  g_string_append_c(text, '\n');
  add_line(text, _("Result"),
           g_dngettext(GETTEXT_PACKAGE, "%s after %s step, in %s ms", "%s after %s steps, in %s ms",
                       n_steps),
           sx_text_status(result), steps, time);
  add_figure(text, result, _("Kernel values"), SX_KERNEL_EVALUATIONS, 15, _("used"));
  add_accuracy(text, _("Training accuracy"), result->train_correct, result->n_train,
               request->operands[0]);
  if (result->n_test > 0)
    add_accuracy(text, _("Test accuracy"), result->test_correct, result->n_test,
                 request->test ? request->test : request->operands[0]);
  add_model(text, result);
  sx_console_print(text->str);
}

static void put_count(json_t *object, const char *key, guint64 count) {
  json_object_set_new(object, key, json_integer((json_int_t)count));
}

static void put_real(json_t *object, const char *key, double value) {
  json_object_set_new(object, key, json_real(value));
}

static json_t *list_parameters(const SxResult *result) {
  const SxParams *params = &result->settings->params;
  SxParamList list = sx_settings_list(params, result->model->predictor->n_classes);
  json_t *object = json_object();
  for (guint i = 0; i < list.count; i++)
    if (list.specs[i] != &sx_swap_param)
      json_object_set_new(object, list.specs[i]->id, sx_json_from_param(params, list.specs[i]));
  return object;
}

static void put_model(json_t *object, const SxResult *result) {
  static const char *const figures[] = {
      SX_DUAL_OBJECTIVE, SX_DUALITY_GAP,  SX_MARGIN_WIDTH, SX_RHO,           SX_EQUIVALENT_COST,
      SX_CENTRE_MARGIN,  SX_RMS_RESIDUAL, SX_LOSS,         SX_NOVIKOFF_BOUND};
  if (result->support)
    put_count(object, "support_vectors", result->n_free + result->n_bounded);
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
    if (sx_numbers_has(&result->snapshot->scalars, figures[i]))
      put_real(object, figures[i], sx_numbers_get(&result->snapshot->scalars, figures[i]));
  g_autofree double *w = g_new(double, result->data->n_features);
  double b = 0;
  if (!sx_model_get_plane(result->model, w, &b))
    return;
  json_t *list = json_array();
  for (gsize i = 0; i < result->data->n_features; i++)
    json_array_append_new(list, json_real(w[i]));
  json_object_set_new(object, "w", list);
  put_real(object, "b", b);
}

void sx_report_as_json(const SxRequest *request, const SxResult *result) {
  const SxModel *model = result->model;
  const SxScaling *scaling = result->settings->scaling;
  g_autoptr(GPtrArray) classes = list_classes(model);
  g_autoptr(SxJson) object =
      json_pack("{ss sI sI so ss* so ss}", "status", sx_status_id(result->snapshot->status),
                "points", (json_int_t)result->n_train, "features", (json_int_t)model->n_features,
                "classes", sx_json_from_strings((const char *const *)classes->pdata), "positive",
                classes->len == 2 ? model->class_names[model->labels[1]] : NULL, "parameters",
                list_parameters(result), "scaling",
                sx_scale_param.choices[scaling ? scaling->method : SX_SCALE_NONE]->id);
  put_count(object, "steps", result->snapshot->steps);
  if (sx_numbers_has(&result->snapshot->scalars, SX_KERNEL_EVALUATIONS))
    put_count(object, SX_KERNEL_EVALUATIONS,
              (guint64)sx_numbers_get(&result->snapshot->scalars, SX_KERNEL_EVALUATIONS));
  put_real(object, "seconds", result->seconds);
  put_real(object, "train_accuracy", (double)result->train_correct / result->n_train);
  if (result->n_test > 0) {
    put_count(object, "test_points", result->n_test);
    put_real(object, "test_accuracy", (double)result->test_correct / result->n_test);
  }
  put_model(object, result);
  json_t *warnings = json_array();
  for (guint i = 0; i < request->warnings->len; i++)
    json_array_append_new(warnings, json_string(request->warnings->pdata[i]));
  json_object_set_new(object, "warnings", warnings);
  sx_console_print_json(object);
}
