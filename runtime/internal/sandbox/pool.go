package sandbox

import (
	"runtime"
	"slices"
	"sync"
)

// A pool keeps a Program's VMs. A sync.Pool alone would lose them to the collector,
// and a list alone would pass each from core to core, away from its caches.
type pool struct {
	recent sync.Pool // VMs that this core has released, and that may be in use again

	mu   sync.Mutex
	kept []*VM // in use or not
}

// take returns nil if every VM is in use.
func (p *pool) take() *VM {
	if vm, ok := p.recent.Get().(*VM); ok && vm.inUse.CompareAndSwap(false, true) {
		return vm
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, vm := range p.kept {
		if vm.inUse.CompareAndSwap(false, true) {
			return vm
		}
	}
	return nil
}

// add marks a new VM as in use, and keeps it for later if there is room.
func (p *pool) add(vm *VM) {
	const vmsPerCore = 4
	vm.inUse.Store(true)
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.kept) < vmsPerCore*runtime.NumCPU() {
		p.kept = append(p.kept, vm)
	}
}

// Acquire gives a VM for one action, which may spend that many steps.
func (p *Program) Acquire(host Host, budget int) *VM {
	vm := p.pool.take()
	if vm == nil {
		vm, _ = p.newVM() // if the top level fails this time, each Call says why
		p.pool.add(vm)
	}
	vm.host = host
	vm.meter = newMeter(budget)
	return vm
}

// Release returns the VM to its pool, after which it must not be used.
func (vm *VM) Release() {
	p := &vm.program.pool
	if vm.discard {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.kept = slices.DeleteFunc(p.kept, func(kept *VM) bool { return kept == vm })
		return
	}
	vm.forget()
	vm.inUse.Store(false)
	p.recent.Put(vm)
}
