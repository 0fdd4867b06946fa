package runtime

// Steps is what the tree's latest action spent, if that succeeded.
func (t *Tree) Steps() int { return t.run.vm.Used() }
