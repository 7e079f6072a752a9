# Time the mixed-membership Gibbs sampler of R's lda package on each snapshot of one file.
#
# usage: Rscript run_lda.R EVENTS.csv ROLES SWEEPS RESULT.json
#
# EVENTS.csv has the columns source, target and time, and each time is a snapshot. Only the sampler is on the clock.

ALPHA <- 0.1

main <- function(events_file, roles, sweeps, result_file) {
  events <- read.csv(events_file, colClasses = c("character", "character", "numeric"), na.strings = character())
  actors <- union(events$source, events$target)
  flat_prior <- rep(list(matrix(1, roles, roles)), 2)
  sampler <- lda::mmsb.collapsed.gibbs.sampler
  set.seed(1)
  seconds <- 0
  for (snapshot in split(events, events$time)) {
    adjacency <- unclass(table(factor(snapshot$source, actors), factor(snapshot$target, actors))) > 0
    clock <- system.time(sampler(adjacency, K = roles, num.iterations = sweeps, alpha = ALPHA, beta.prior = flat_prior))
    # Time spent waiting for a core is not held against it.
    seconds <- seconds + min(clock[["elapsed"]], clock[["user.self"]] + clock[["sys.self"]])
  }
  result <- list(seconds = seconds, version = format(packageVersion("lda")))
  jsonlite::write_json(result, result_file, auto_unbox = TRUE)
}

given <- commandArgs(trailingOnly = TRUE)
main(given[1], as.integer(given[2]), as.integer(given[3]), given[4])
