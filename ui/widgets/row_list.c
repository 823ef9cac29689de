#include "ui/widgets/row_list.h"

struct _SxRowList {
  GObject parent;
  guint length;
};

static GType get_item_type(GListModel *model) {
  return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model) {
  return SX_ROW_LIST(model)->length;
}

static gpointer get_item(GListModel *model, guint position) {
  return position < SX_ROW_LIST(model)->length ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void list_model_init(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(SxRowList, sx_row_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

static void sx_row_list_class_init(SxRowListClass *class) {
}

static void sx_row_list_init(SxRowList *self) {
}

SxRowList *sx_row_list_new(void) {
  return g_object_new(SX_TYPE_ROW_LIST, NULL);
}

void sx_row_list_resize(SxRowList *self, guint length) {
  guint kept = MIN(self->length, length), removed = self->length - kept;
  if (length == self->length)
    return;
  self->length = length;
  g_list_model_items_changed(G_LIST_MODEL(self), kept, removed, length - kept);
}
