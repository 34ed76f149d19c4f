# An immediate is listed.
s/^  else if (age == RBX_OLD)$/  else/
