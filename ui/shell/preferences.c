#include "ui/shell/preferences.h"

#define GROUP "preferences"

struct SxPreferences {
  char *path;
  GKeyFile *keys;
  gboolean are_new;
};

/* A failure costs only the window's size next time. */
static void save(const SxPreferences *preferences) {
  g_autofree char *folder = g_path_get_dirname(preferences->path);
  g_mkdir_with_parents(folder, 0700);
  g_key_file_save_to_file(preferences->keys, preferences->path, NULL);
}

SxPreferences *sx_preferences_load(const char *path) {
  SxPreferences *preferences = g_new(SxPreferences, 1);
  *preferences = (SxPreferences){g_strdup(path), g_key_file_new()};
  preferences->are_new = !g_key_file_load_from_file(preferences->keys, path, G_KEY_FILE_NONE, NULL);
  if (preferences->are_new)
    save(preferences);
  return preferences;
}

void sx_preferences_close(SxPreferences *preferences) {
  save(preferences);
  g_key_file_unref(preferences->keys);
  g_free(preferences->path);
  g_free(preferences);
}

gboolean sx_preferences_are_new(const SxPreferences *preferences) {
  return preferences->are_new;
}

static void on_notify(GObject *object, GParamSpec *spec, GKeyFile *keys) {
  g_auto(GValue) number = G_VALUE_INIT;
  g_object_get_property(object, spec->name, g_value_init(&number, G_TYPE_INT));
  g_key_file_set_integer(keys, GROUP, spec->name, g_value_get_int(&number));
}

static void release_keys(gpointer keys, GClosure *closure) {
  g_key_file_unref(keys);
}

void sx_preferences_keep(SxPreferences *preferences, gpointer object, const char *property) {
  GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(object), property);
  g_autoptr(GError) error = NULL;
  g_auto(GValue) number = G_VALUE_INIT, value = G_VALUE_INIT;
  g_value_set_int(g_value_init(&number, G_TYPE_INT),
                  g_key_file_get_integer(preferences->keys, GROUP, property, &error));
  if (!error && g_param_value_convert(spec, &number, g_value_init(&value, spec->value_type), TRUE))
    g_object_set_property(object, property, &value);

  g_autofree char *signal = g_strconcat("notify::", property, NULL);
  g_signal_connect_data(object, signal, G_CALLBACK(on_notify), g_key_file_ref(preferences->keys),
                        release_keys, G_CONNECT_DEFAULT);
}
