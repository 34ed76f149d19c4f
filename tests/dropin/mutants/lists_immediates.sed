# An immediate is listed.
s/case RBX_UNTRACKED: break;/case RBX_UNTRACKED: enlist(slot, OLD);/
