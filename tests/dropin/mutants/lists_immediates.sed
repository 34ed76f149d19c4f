# An immediate is listed.
s/^  if (rbx_age_of(\*slot) != RBX_UNTRACKED)$/  if (1)/
