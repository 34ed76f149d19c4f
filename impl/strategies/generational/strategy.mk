# The runtime's generational global roots.
generational.base := global
generational.flags := -DGENERATIONAL=1
