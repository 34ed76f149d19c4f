# Plain roots are taken for generational after their first minor GC.
s/group->young = 0;/&\n    group->generational |= group->plain, group->plain = 0;/
