STRATEGIES := $(notdir $(wildcard impl/strategies/*))
