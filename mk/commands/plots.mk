# The driver carries the gnuplot scripts and the report's style inside it.
$(filter $(HOST_OUT)/harness/driver/figures/page%,$(driver_objects)): $(wildcard plots/*.gp)
$(HOST_OUT)/harness/driver/report/document.o: $(wildcard harness/driver/report/page.*)

# The two folders may be named as for `make bench`.
stored_run = $(if $(value RESULTS),$(call quoted,RESULTS)/)$(call quoted,RUN)
plots_option = $(if $(value PLOTS),--plots $(call quoted,PLOTS)/$(call quoted,RUN))

.PHONY: plots
plots: driver ## redraw a stored run, without measuring: RUN=name [FORMATS="svg pdf png"] [ALL=1]
	@$(if $(value RUN),,$(error say which run with RUN=name; stored: $(notdir $(wildcard results/*))))
	@$(DRIVER) report --formats $(call quoted,FORMATS) $(if $(ALL),--all) \
	  $(plots_option) -- $(stored_run)
