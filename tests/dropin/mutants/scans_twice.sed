# A slot of both kinds is visited twice.
s/^      rbx_visit(scan, \*slot, slot);/&\n      if ((group->plain \& group->generational) >> index \& 1) rbx_visit(scan, *slot, slot);/
