/* Each host gets a copy of the sources, and under _inputs/<run>/ the experiment, the outside
   strategies and a script that does one job. scripts/work answers with the job's run as a tar.gz,
   which parallel leaves in <run>/jobs/<number>. That file is removed only once its samples are
   stored, so a job that was done is never lost, wherever the driver stops. */
#include "driver/hosts/spread.h"

#include "driver/base/digest.h"
#include "driver/base/files.h"
#include "driver/base/home.h"
#include "driver/base/json.h"
#include "driver/base/memory.h"
#include "driver/base/process.h"
#include "driver/base/text.h"
#include "driver/hosts/jobs.h"
#include "driver/hosts/merge.h"
#include "driver/run/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_HOSTS = 256 };

/* Never ask for a password, and give up on a host that has been silent for a minute. */
#define SSH_OPTIONS "-o BatchMode=yes -o ConnectTimeout=20 -o ServerAliveInterval=20"

struct spread {
  const struct plan *plan;
  const struct store *store;
  struct ledger *ledger;
  const char *jobs;   /* the local folder */
  const char *inputs; /* relative to it, and to each host's copy */
  const char *ssh, *remote;
  uint64_t checkout; /* tells this checkout's copies from those of others */
};

static struct list hosts_of(const struct request *request) {
  struct list named = list_split(request->hosts, "," BLANKS), hosts = {0};
  if (named.count == 0 || named.count > MAX_HOSTS)
    die("--hosts: name 1 to %d hosts", MAX_HOSTS);
  for (size_t i = 0; i < named.count; i++) {
    if (!made_of(named.items[i], LETTERS DIGITS "_.-@") || strchr("-.@", named.items[i][0]))
      die("--hosts: '%.60s' is not a host or user@host; ports and keys go in ssh's configuration",
          named.items[i]);
    list_add_new(&hosts, named.items[i]);
  }
  list_free(&named);
  return hosts;
}

void check_hosts(const struct request *request) {
  if (!request->hosts)
    return;
  struct list hosts = hosts_of(request);
  list_free(&hosts);
  if (request->job)
    die("--job runs one job here, and --hosts all of them elsewhere; give one of the two");
  if (request->remote &&
      (!made_of(request->remote, LETTERS DIGITS "_.-/") || *request->remote == '-'))
    die("--remote: use a path of letters, digits, '_', '.', '-' and '/'; it starts from the home "
        "folder unless it is absolute");
}

static char *copy_on(const struct spread *spread, const char *host) {
  return format("%s/%s-%016" PRIx64, spread->remote, host, spread->checkout);
}

/* Returns where the hosts will have it. */
static char *stage(const struct spread *spread, const char *folder, const char *path) {
  char *staged = format("%s/%s/%s", spread->inputs, folder, basename(path));
  make_directories(format("%s/%s/%s", spread->jobs, spread->inputs, folder));
  if (symlink(absolute_path(path), format("%s/%s", spread->jobs, staged)) != 0)
    die_errno("cannot write in %s", spread->jobs);
  return staged;
}

static void stage_inputs(const struct spread *spread, struct request job) {
  remove_tree(format("%s/_inputs", spread->jobs));
  job.profile = NULL;
  job.experiment = stage(spread, "experiment", spread->plan->experiment.path);
  struct list pairs = list_split(spread->plan->externals, " "), staged = {0};
  for (size_t i = 0; i < pairs.count; i++) {
    char *path = pairs.items[i], *name = strsep(&path, "=");
    list_add_format(&staged, "%s=%s", name, stage(spread, format("external%zu", i), path));
  }
  job.external = job.external ? list_join(&staged, " ") : NULL;

  struct list words = LIST("exec", "env");
  list_add_format(&words, "OCAMLRUNPARAM=%s", text_at(spread->plan->stored, "ocamlrunparam"));
  list_add_format(&words, "NO_INSTALL=%s", getenv("NO_INSTALL") ? getenv("NO_INSTALL") : "");
  list_add(&words, "scripts/work");
  request_arguments(&job, &words);
  write_file(format("%s/%s/job", spread->jobs, spread->inputs),
             format("%s --host-name \"$1\" --job \"$2\"\n", shell_line(&words)));
}

/* A changed file gets the host's own time, which is what its make needs. What is excluded, such as
   _build, is neither sent nor deleted there. */
static bool send_sources(const struct spread *spread, const char *host) {
  struct list argv = LIST("rsync", "--recursive", "--copy-links", "--executability", "--checksum",
                          "--delete", "--include=/_inputs", "--exclude=/[._]*",
                          "--exclude=/results", "--exclude=/plots/*/", "--rsh", spread->ssh);
  char *copy = copy_on(spread, host);
  list_add_format(&argv, "--rsync-path=mkdir -p %s && rsync", copy);
  list_add_format(&argv, "%s/", home_directory());
  list_add_format(&argv, "%s/_inputs", spread->jobs);
  list_add_format(&argv, "%s:%s/", host, copy);
  struct outcome outcome = process_run((struct process){.argv = argv});
  bool sent = outcome_ok(&outcome);
  if (!sent)
    warning("going on without %s: rsync: %s", host, outcome_text(&outcome));
  outcome_free(&outcome);
  free(copy);
  return sent;
}

static size_t samples_stored(const struct case_ledger *page) {
  size_t count = 0;
  for (size_t i = 0; i < page->count; i++)
    count += page->accounts[i].done[TIMED] + page->accounts[i].done[PROBED];
  return count;
}

struct intake {
  const struct spread *spread;
  size_t to_skip; /* stored by an attempt that stopped halfway */
};

static void take_in(const json_t *sample, void *context) {
  struct intake *intake = context;
  if (intake->to_skip > 0) {
    intake->to_skip--;
    return;
  }
  store_append(intake->spread->store, sample);
  ledger_enter(sample, intake->spread->ledger);
}

static void store_job(const struct spread *spread, const struct case_ledger *page,
                      const char *directory) {
  json_t *meta = stored_meta(directory);
  const json_t *cases = json_object_get(json_object_get(meta, "plan"), "cases");
  if (!json_equal(json_array_get(cases, 0), page->json))
    die("%s holds another case than %s: that host's sources differ", directory,
        case_identity(page->json));
  merge_records(spread->store->meta, meta);
  store_save_meta(spread->store);
  stored_samples(directory, take_in, &(struct intake){spread, samples_stored(page)});
  json_decref(meta);
}

/* The answer of a host that was lost is empty or cut short, and does not unpack. */
static void collect(const struct spread *spread, size_t index) {
  char *answer = format("%s/%zu", spread->jobs, index + 1);
  char *unpacked = format("%s/job", spread->jobs);
  if (file_exists(answer)) {
    remove_tree(unpacked);
    struct outcome tar = process_run((struct process){
        .argv = LIST("tar", "-xzf", basename(answer), "job"), .directory = spread->jobs});
    if (outcome_ok(&tar)) {
      store_job(spread, &spread->ledger->cases[index], unpacked);
      remove_tree(answer);
    }
    outcome_free(&tar);
  }
  free(answer);
  free(unpacked);
}

/* Stores the jobs that have been answered, and returns the numbers of the others. */
static struct list collect_all(const struct spread *spread) {
  struct list undone = {0};
  for (size_t i = 0; i < spread->ledger->count; i++) {
    collect(spread, i);
    if (samples_stored(&spread->ledger->cases[i]) == 0)
      list_add_format(&undone, "%zu", i + 1);
  }
  return undone;
}

struct handout {
  const char *jobs;
  const struct list *numbers;
  double start;
};

static void show_answered(void *context) {
  const struct handout *handout = context;
  if (!progress_due())
    return;
  size_t total = handout->numbers->count, done = 0;
  for (size_t i = 0; i < total; i++) {
    char *answer = format("%s/%s", handout->jobs, handout->numbers->items[i]);
    struct stat status;
    done += stat(answer, &status) == 0 && status.st_size > 0;
    free(answer);
  }
  double elapsed = seconds_now() - handout->start;
  progress_show(done, total, done ? elapsed * (double)(total - done) / (double)done : -1,
                "jobs on the hosts");
}

/* A job that fails on one host is tried on each of the others. */
static void hand_out(const struct spread *spread, const struct list *hosts,
                     const struct list *numbers) {
  struct list argv = LIST("parallel", "--plain", "--ssh", spread->ssh, "--results", "{}");
  list_add_format(&argv, "--retries=%zu", hosts->count);
  for (size_t i = 0; i < hosts->count; i++)
    list_add_format(&argv, "--sshlogin=1/%s", hosts->items[i]);
  list_add_format(&argv, "cd %s && sh %s/job $PARALLEL_SSHLOGIN {}",
                  copy_on(spread, "$PARALLEL_SSHLOGIN"), spread->inputs);
  struct list environment = {0};
  list_add_format(&environment, "PARALLEL_HOME=%s", spread->jobs);
  struct handout handout = {spread->jobs, numbers, seconds_now()};
  struct outcome outcome = process_run((struct process){.argv = argv,
                                                        .environment = environment,
                                                        .directory = spread->jobs,
                                                        .input = list_join(numbers, "\n"),
                                                        .show_errors = true,
                                                        .meanwhile = show_answered,
                                                        .context = &handout});
  progress_clear();
  outcome_free(&outcome);
}

static uint64_t checkout_digest(void) {
  char name[256] = "";
  gethostname(name, sizeof name - 1);
  const char *home = home_directory();
  return digest(digest(DIGEST_START, name, strlen(name)), home, strlen(home));
}

void spread_jobs(const struct request *request, const struct plan *plan, const struct store *store,
                 struct ledger *ledger) {
  struct spread spread = {
      .plan = plan,
      .store = store,
      .ledger = ledger,
      .jobs = format("%s/jobs", absolute_path(store->directory)),
      .inputs = format("_inputs/%s", store->name),
      .ssh = format("%s " SSH_OPTIONS, request->ssh ? request->ssh : "ssh"),
      .remote = request->remote ? request->remote : ".cache/rootbench",
      .checkout = checkout_digest(),
  };
  struct list undone = collect_all(&spread), hosts = hosts_of(request), ready = {0};
  if (undone.count > 0) {
    stage_inputs(&spread, job_request(request, plan, hosts.count));
    for (size_t i = 0; i < hosts.count; i++)
      if (send_sources(&spread, hosts.items[i]))
        list_add(&ready, hosts.items[i]);
  }
  if (ready.count > 0) {
    fprintf(stderr, "Handing %zu jobs to %s\n", undone.count, list_join(&ready, ", "));
    hand_out(&spread, &ready, &undone);
    undone = collect_all(&spread);
  }
  if (undone.count > 0)
    die("%zu of %zu jobs were not done; see any warnings above, and %s/*.err. The others are "
        "stored. To complete the run: %s",
        undone.count, ledger->count, spread.jobs, store->advice);
  remove_tree(spread.jobs);
}
