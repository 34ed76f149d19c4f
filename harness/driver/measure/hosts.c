/* Each host gets a copy of the sources, and under _inputs/<run>/ what was staged and a script that
   does one job. scripts/work answers with the job's run as a tar.gz, which parallel leaves in
   <run>/jobs/<number>. That file is removed only once its samples are stored, so a job that was
   done is never lost, wherever the driver stops. */

#include "driver/measure/round.h"

#include <inttypes.h>
#include <sys/stat.h>

enum { MOST_HOSTS = 256 };

/* Never ask for a password, and give up on a host that has been silent for a minute. */
#define SSH_OPTIONS "-o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=20"

struct spread {
  struct store *store;
  struct ledger *ledger;
  const char *jobs; /* the local folder */
  const char *ssh, *remote;
  struct list undone; /* the numbers of the jobs */
  double start;
};

struct list hosts_of(const struct request *request) {
  struct list hosts = {0};
  if (!request->hosts)
    return hosts;
  struct list named = words_of(request->hosts);
  if (named.count == 0 || named.count > MOST_HOSTS)
    die("--hosts: name 1 to %d hosts", MOST_HOSTS);
  for (size_t i = 0; i < named.count; i++) {
    if (!made_of(named.items[i], LETTERS DIGITS "_.-@") || strchr("-.@", named.items[i][0]))
      die("--hosts: '%.60s' is not a host or user@host; ports and keys go in ssh's configuration",
          named.items[i]);
    list_add_new(&hosts, named.items[i]);
  }
  if (request->job)
    die("--job runs one job here, and --hosts all of them elsewhere; give one of the two");
  if (request->remote &&
      (!made_of(request->remote, LETTERS DIGITS "_.-/") || *request->remote == '-'))
    die("--remote: use a path of letters, digits, '_', '.', '-' and '/'; it starts from the home "
        "folder unless it is absolute");
  return hosts;
}

static char *jobs_folder(const struct store *store) {
  return format("%s/jobs", absolute_path(store->directory));
}

/* The digest tells this checkout's copies from those of others. */
static char *copy_on(const struct spread *spread, const char *host) {
  const char *checkout = format("%s%s", machine_record(NULL, "").name, home_directory());
  return format("%s/%s-%016" PRIx64, spread->remote, host, text_digest(checkout));
}

const char *hosts_stage(const struct store *store, const char *label, const char *path) {
  const char *folder = format("_inputs/%s/%s", store->name, label);
  const char *local = format("%s/%s", jobs_folder(store), folder);
  remove_tree(local);
  make_directories(local);
  if (symlink(absolute_path(path), format("%s/%s", local, basename(path))) != 0)
    die_errno("cannot write in %s", local);
  return format("%s/%s", folder, basename(path));
}

static void write_job_script(const struct spread *spread, struct list options) {
  const char *no_install = getenv("NO_INSTALL");
  struct list words =
      LIST("exec", "env", format("OCAMLRUNPARAM=%s", spread->store->plan.ocamlrunparam),
           format("NO_INSTALL=%s", no_install ? no_install : ""), "scripts/work");
  list_extend(&words, &options);
  write_file(format("%s/_inputs/%s/job", spread->jobs, spread->store->name),
             format("%s --host-name \"$1\" --job \"$2\"\n", shell_line(&words)));
}

/* A changed file gets the host's own time, which is what its make needs. What is excluded, such as
   _build, is neither sent nor deleted there. */
static bool send_sources(const struct spread *spread, const char *host) {
  const char *there = copy_on(spread, host);
  struct outcome outcome = process_run((struct process){
      .argv =
          LIST("rsync", "--recursive", "--copy-links", "--executability", "--checksum", "--delete",
               "--include=/_inputs", "--exclude=/[._]*", "--exclude=/results",
               "--exclude=/plots/*/", "--exclude=/_inputs/*/workload*/*/results",
               "--exclude=/_inputs/*/workload*/*/plots", "--rsh", spread->ssh,
               format("--rsync-path=mkdir -p %s && rsync", there), format("%s/", home_directory()),
               format("%s/_inputs", spread->jobs), format("%s:%s/", host, there))});
  if (!outcome_ok(&outcome))
    warning("going on without %s: rsync: %s", host, outcome_text(&outcome));
  return outcome_ok(&outcome);
}

/* The ledger has a sample already if an earlier attempt stopped halfway. */
static const char *take_in(void *context, const struct sample *sample) {
  const struct spread *spread = context;
  if (ledger_has(spread->ledger, sample))
    return NULL;
  store_append(spread->store, sample->json);
  return ledger_enter(spread->ledger, sample);
}

/* Each host has its own build of a version, but a prefix must hold the very same runtime. */
static void store_job(struct spread *spread, size_t job, const char *directory) {
  struct store *store = spread->store;
  struct meta meta;
  struct plan theirs;
  meta_read(directory, &meta, &theirs);
  for (size_t i = 0; i < store->plan.toolchain_count; i++) {
    const struct run_case *c = &store->plan.cases[job + i * plan_job_count(&store->plan)];
    const struct toolchain *toolchain = &store->plan.toolchains[i];
    if (i >= theirs.case_count || case_difference(c, &theirs.cases[i]))
      die("%s holds another case than %s: that host's sources differ", directory, case_identity(c));
    if (*toolchain->source == '/' && !same(toolchain->digest, theirs.toolchains[i].digest)) {
      remove_tree(format("%s/%zu", spread->jobs, job + 1));
      die("%s has another runtime in %s than this machine. Copy ours there, and then: %s",
          meta.host_count ? meta.hosts->name : "a host", toolchain->source, store->advice);
    }
  }
  meta_merge(&store->meta, &meta);
  store_save_meta(store);
  samples_each(directory, &store->plan, take_in, spread);
}

/* The answer of a host that was lost is empty or cut short, and does not unpack. */
static void collect(struct spread *spread, size_t job) {
  const char *answer = format("%s/%zu", spread->jobs, job + 1);
  const char *unpacked = format("%s/job", spread->jobs);
  if (!file_exists(answer))
    return;
  remove_tree(unpacked);
  struct outcome tar = process_run((struct process){
      .argv = LIST("tar", "-xzf", basename(answer), "job"), .directory = spread->jobs});
  if (outcome_ok(&tar)) {
    store_job(spread, job, unpacked);
    remove_tree(answer);
  }
}

/* Stores the jobs that have been answered, and notes the others. */
static void collect_all(struct spread *spread) {
  const struct plan *plan = &spread->store->plan;
  spread->undone = (struct list){0};
  for (size_t job = 0; job < plan_job_count(plan); job++) {
    collect(spread, job);
    size_t owed = 0;
    for (size_t i = job; i < plan->case_count; i += plan_job_count(plan))
      owed += page_owed(&spread->ledger->pages[i]);
    if (owed > 0)
      list_add_format(&spread->undone, "%zu", job + 1);
  }
}

static void show_answered(void *context) {
  const struct spread *spread = context;
  if (!progress_due())
    return;
  size_t mark = memory_mark(), total = spread->undone.count, done = 0;
  for (size_t i = 0; i < total; i++) {
    struct stat status;
    const char *answer = format("%s/%s", spread->jobs, spread->undone.items[i]);
    if (stat(answer, &status) == 0 && status.st_size > 0)
      done++;
  }
  double elapsed = seconds_now() - spread->start;
  double seconds_left = done ? elapsed * (double)(total - done) / (double)done : -1;
  progress_show(done, total, seconds_left, "jobs on the hosts");
  memory_release(mark);
}

/* A job that fails on one host is tried on each of the others. */
static void hand_out(struct spread *spread, const struct list *hosts) {
  fprintf(stderr, "Handing %zu jobs to %s\n", spread->undone.count, list_join(hosts, ", "));
  struct list argv = LIST("parallel", "--plain", "--ssh", spread->ssh, "--results", "{}",
                          format("--retries=%zu", hosts->count));
  for (size_t i = 0; i < hosts->count; i++)
    list_add_format(&argv, "--sshlogin=1/%s", hosts->items[i]);
  list_add_format(&argv, "cd %s && sh _inputs/%s/job $PARALLEL_SSHLOGIN {}",
                  copy_on(spread, "$PARALLEL_SSHLOGIN"), spread->store->name);
  spread->start = seconds_now();
  process_run((struct process){.argv = argv,
                               .environment = LIST(format("PARALLEL_HOME=%s", spread->jobs)),
                               .directory = spread->jobs,
                               .input = list_join(&spread->undone, "\n"),
                               .show_errors = true,
                               .meanwhile = show_answered,
                               .context = spread});
  progress_clear();
}

void hosts_spread(const struct request *request, struct list job_options, struct store *store,
                  struct ledger *ledger) {
  struct spread spread = {.store = store,
                          .ledger = ledger,
                          .jobs = jobs_folder(store),
                          .ssh = format("%s " SSH_OPTIONS, request->ssh ? request->ssh : "ssh"),
                          .remote = request->remote ? request->remote : ".cache/rootbench"};
  struct list hosts = hosts_of(request), ready = {0};
  collect_all(&spread);
  write_job_script(&spread, job_options);
  for (size_t i = 0; spread.undone.count > 0 && i < hosts.count; i++)
    if (send_sources(&spread, hosts.items[i]))
      list_add(&ready, hosts.items[i]);
  if (ready.count > 0) {
    hand_out(&spread, &ready);
    collect_all(&spread);
  }
  if (spread.undone.count > 0)
    die("%zu of %zu jobs were not done; see any warnings above, and %s/*.err. The others are "
        "stored. To complete the run: %s",
        spread.undone.count, plan_job_count(&store->plan), spread.jobs, store->advice);
  remove_tree(spread.jobs);
}
