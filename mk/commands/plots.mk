# The driver carries the gnuplot scripts and the report's style inside it.
$(filter $(HOST_OUT)/harness/driver/present/figures/gnuplot%,$(driver_objects)): $(wildcard plots/*.gp)
$(HOST_OUT)/harness/driver/present/report/document.o: $(wildcard harness/driver/present/report/page.*)

reference_runs := paper-4.14 paper-5.3 rivals many-roots time-and-memory bindings real-traffic

# $1 is a run's name, as a shell word. The two folders may be named as for `make bench`.
redraw = $(DRIVER) report $(if $(call typed,FORMATS),--formats $(call quoted,FORMATS)) $(if $(call typed,ALL),--all) \
  $(if $(call typed,WIDTH),--width $(call quoted,WIDTH)) \
  $(if $(call typed,PLOTS),--plots $(call quoted,PLOTS)/$1) -- $(if $(call typed,RESULTS),$(call quoted,RESULTS)/)$1

.PHONY: plots
plots: driver ## redraw the reference runs, without measuring, or RUN=name [FORMATS="pdf png"] [ALL=1]
	@$(if $(call typed,RUN),$(call redraw,$(call quoted,RUN)), \
	  $(foreach run,$(reference_runs),$(call redraw,$(run)) &&) true)
