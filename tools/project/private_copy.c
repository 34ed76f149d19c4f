/* First lists what a copy will hold, which finds a project past the limits, and then writes it. */
#include "project/project.h"

#define PACKAGE_FOLDERS "_opam", "_esy", "node_modules", ".venv"
#define SYSTEM_FOLDERS                                                                             \
  "/bin", "/dev", "/etc", "/gnu", "/lib", "/nix", "/opt", "/proc", "/sys", "/usr"

enum { LARGEST_TEXT = 16 << 20, SECONDS_TO_1980 = 315532800 };

/* So many folders above a copy are its alone, and can take its neighbours. */
enum { OWN_PARENTS = 3 };

struct item {
  const char *source;   /* where it is read */
  const char *original; /* where it lies for the user, which differs for a commit */
  const char *path;     /* in the copy */
  int depth;            /* in folders below the root, or below the last link that was followed */
  const char *link;     /* if the copy has a link here, its text */
  struct stat status;
};

struct inventory {
  const struct private_copy *copy;
  struct item *items; /* a folder comes before what it holds */
  size_t count;
  double bytes;
  struct map followed; /* a path outside the project -> where the copy has it */
};

static void list_item(struct inventory *, struct item);

static void add(struct inventory *all, struct item item) {
  *PUSH(all->items, all->count) = item;
  if (!item.link && S_ISREG(item.status.st_mode))
    all->bytes += (double)item.status.st_size;
  if (all->count > MOST_PROJECT_FILES || all->bytes > 1e6 * LARGEST_PROJECT_MEGABYTES)
    die("rootbench works in a copy of %s, which is past the limit of %d MB or %d files at %s. "
        "Keep large data outside it, and name that by its absolute path",
        all->copy->original, LARGEST_PROJECT_MEGABYTES, MOST_PROJECT_FILES, item.original);
}

static bool stays_within(const char *link, int depth) {
  struct list steps = list_split(link, "/");
  for (size_t i = 0; i < steps.count && depth > 0; i++)
    if (same(steps.items[i], ".."))
      depth--;
    else if (!same(steps.items[i], "."))
      depth++;
  return *link != '/' && depth > 0;
}

static bool is_the_systems(const char *path) {
  for (const char **folder = LIST(SYSTEM_FOLDERS).items; *folder; folder++)
    if (path_below(path, *folder))
      return true;
  return false;
}

static void list_link(struct inventory *all, struct item item) {
  const struct private_copy *copy = all->copy;
  const char *text = link_text(item.source);
  const char *target =
      real_path(*text == '/' ? text : format("%s/%s", path_parent(item.original), text));
  if (!target || stays_within(text, item.depth)) {
    item.link = paths_moved(text, copy->original, copy->root);
    add(all, item);
    return;
  }
  if (path_below(target, copy->original))
    item.link = paths_moved(target, copy->original, copy->root);
  else if (is_the_systems(target) || same(target, "/") || path_below(copy->original, target))
    item.link = target;
  else
    item.link = map_get(&all->followed, target);
  if (item.link) {
    add(all, item);
    return;
  }
  map_set(&all->followed, target, item.path);
  list_item(all, (struct item){.source = target, .original = target, .path = item.path});
}

/* Cargo tags its folder as a cache, and dune's has a database, whatever they are called. */
static bool is_left_out(const char *path) {
  const char *name = basename(path);
  return same(name, ".git") || same(name, "_build") || after(name, SCRATCH_PREFIX) ||
         folder_has(path, "CACHEDIR.TAG") || folder_has(path, ".digest-db");
}

static void list_entries(struct inventory *all, struct item folder) {
  struct list names = folder_entries(folder.source), packages = LIST(PACKAGE_FOLDERS);
  for (size_t i = 0; i < names.count; i++) {
    struct item item = {.source = format("%s/%s", folder.source, names.items[i]),
                        .original = format("%s/%s", folder.original, names.items[i]),
                        .path = format("%s/%s", folder.path, names.items[i]),
                        .depth = folder.depth + 1};
    if (list_has(&packages, names.items[i])) {
      item.link = item.source;
      add(all, item);
    } else if (!is_left_out(item.source)) {
      list_item(all, item);
    }
  }
}

/* A neighbour lies beside the project or one of its parents, and gets that place beside the copy.
 */
static void list_neighbour(struct inventory *all, int levels, const char *name) {
  const char *original = all->copy->original, *path = all->copy->root;
  for (int i = 0; i < levels; i++) {
    original = path_parent(original);
    path = path_parent(path);
  }
  struct item item = {.source = real_path(format("%s/%s", original, name)),
                      .path = format("%s/%s", path, name)};
  item.original = item.source;
  if (!item.source || is_left_out(item.source) || file_exists(item.path) ||
      map_get(&all->followed, item.path))
    return;
  map_set(&all->followed, item.path, item.path);
  struct list packages = LIST(PACKAGE_FOLDERS);
  if (same(item.source, all->copy->original))
    item.link = all->copy->root;
  else if (is_the_systems(item.source) || same(original, "/") || list_has(&packages, name) ||
           folder_has(all->copy->original, name)) /* the text may mean that one, after a cd */
    item.link = item.source;
  if (item.link)
    add(all, item);
  else if (!path_below(all->copy->original, item.source))
    list_item(all, item);
}

/* Of each path in the text that leads up from `folder` and out of the copy. */
static void list_neighbours(struct inventory *all, const char *text, const char *folder) {
  for (text = strstr(text, "../"); text; text = strstr(text, "../")) {
    const char *reached = folder;
    for (; after(text, "../"); text += strlen("../"))
      reached = path_parent(reached);
    const char *name = format("%.*s", (int)strspn(text, LETTERS DIGITS "._+-"), text);
    const char *parent = all->copy->root;
    for (int levels = 1; *name && levels <= OWN_PARENTS; levels++) {
      parent = path_parent(parent);
      if (same(reached, parent))
        list_neighbour(all, levels, name);
    }
  }
}

/* Prose and results may name a large neighbour that no build needs. */
static void list_neighbours_in(struct inventory *all, struct item file) {
  const char *extension = strrchr(basename(file.path), '.');
  struct list prose = LIST(".md", ".rst", ".html", ".json", ".ini", ".log");
  if (file.status.st_size > MAX_FILE_BYTES || (extension && list_has(&prose, extension)))
    return;
  size_t mark = memory_mark(), size;
  char *text = read_file(file.source, SIZE_MAX, &size);
  if (strlen(text) == size && strstr(text, "../"))
    list_neighbours(all, text, path_parent(file.path));
  else
    memory_release(mark);
}

static void list_item(struct inventory *all, struct item item) {
  if (lstat(item.source, &item.status) != 0 ||
      (!S_ISLNK(item.status.st_mode) && access(item.source, R_OK) != 0)) {
    warning("the copy of the project goes without %s: %s", item.original, strerror(errno));
  } else if (S_ISLNK(item.status.st_mode)) {
    list_link(all, item);
  } else if (S_ISREG(item.status.st_mode)) {
    add(all, item);
    list_neighbours_in(all, item);
  } else if (S_ISDIR(item.status.st_mode)) {
    add(all, item);
    list_entries(all, item);
  }
}

/* A generated makefile would otherwise build in the original. Under a root such as /app, a source
   file may well have that text with another meaning. */
static void move_paths(const struct private_copy *copy, const struct item *item) {
  const char *extension = strrchr(basename(item->path), '.');
  struct list sources = LIST(".ml", ".c", ".h", ".cpp", ".rs");
  if (same(path_parent(copy->original), "/") && extension && list_has(&sources, extension))
    return;
  size_t size;
  const char *text = read_file(item->path, SIZE_MAX, &size);
  const char *moved = paths_moved(text, copy->original, copy->root);
  if (strlen(text) == size && moved != text)
    write_file(item->path, moved);
}

static void write_regular(const struct private_copy *copy, struct item item) {
  copy_bytes(item.source, item.path);
  /* An executable is the older, so it is linked again even from objects that have no source. */
  bool is_executable = item.status.st_mode & S_IXUSR;
  if (is_compiled(item.path))
    item.status.st_mtim.tv_sec = is_executable ? SECONDS_TO_1980 : SECONDS_TO_1980 + 1;
  else if (item.status.st_size <= LARGEST_TEXT)
    move_paths(copy, &item);
  set_mode_and_date(item.path, &item.status);
}

bool is_compiled(const char *path) {
  char start[16] = "";
  FILE *file = fopen(path, "re");
  if (!file)
    return false;
  bool has_start = fgets(start, sizeof start, file);
  fclose(file);
  return has_start &&
         (after(start, "\177ELF") || after(start, "!<arch>\n") || after(start, "Caml1999"));
}

static void write_items(const struct inventory *all) {
  for (const struct item *item = all->items; item < all->items + all->count; item++) {
    size_t mark = memory_mark();
    if (item->link)
      make_link(item->link, item->path);
    else if (S_ISDIR(item->status.st_mode))
      make_directories(item->path);
    else
      write_regular(all->copy, *item);
    memory_release(mark);
  }
}

void private_copy_add_neighbours(const struct private_copy *copy, const char *command) {
  struct inventory all = {.copy = copy};
  list_neighbours(&all, command, copy->folder);
  write_items(&all);
}

static struct private_copy copy_from(const char *source, const char *root, const char *folder) {
  const char *name = *slug(basename(root)) ? slug(basename(root)) : "project";
  struct private_copy copy = {root, .root = format("%s/of/%s", scratch_folder("copy"), name)};
  make_directories(copy.root);
  copy.folder = format("%s%s", copy.root, path_below(folder, root));
  size_t mark = memory_mark();
  struct inventory all = {.copy = &copy};
  list_entries(&all, (struct item){.source = source, .original = root, .path = copy.root});
  write_items(&all);
  memory_release(mark);
  return copy;
}

struct private_copy private_copy_make(const char *root, const char *folder) {
  if (same(root, "/"))
    die("rootbench works in a copy of the project; start it in the project's folder");
  struct private_copy copy = copy_from(root, root, folder);
  make_directories(copy.folder);
  if (folder_has(root, ".git"))
    revision_lend_history(root, copy.root);
  return copy;
}

/* Without its local switch, opam would quietly take another compiler and other libraries. */
static void link_packages(const char *original, const char *folder) {
  for (const char **name = LIST(PACKAGE_FOLDERS).items; *name; name++)
    if (folder_has(original, *name) && !folder_has(folder, *name))
      make_link(format("%s/%s", original, *name), format("%s/%s", folder, *name));
}

struct private_copy private_copy_of_commit(const char *root, const char *folder,
                                           const char *commit) {
  const char *checkout = scratch_folder("checkout");
  revision_check_out(root, commit, checkout);
  struct private_copy copy = copy_from(checkout, root, folder);
  if (!file_exists(copy.folder))
    die("the commit %.*s has no folder %s", SHORT_COMMIT, commit, path_below(folder, root) + 1);
  mirror(format("%s/.git", checkout), format("%s/.git", copy.root));
  link_packages(root, copy.root);
  link_packages(folder, copy.folder);
  return copy;
}
