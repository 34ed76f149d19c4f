par_permutations.parallel := yes
par_permutations.sources := $(filter-out %/main.ml,$(wildcard workloads/permutations/*))
