package campaign

import (
	"container/list"
	"strings"
	"sync"
)

// A cache keeps the most recently used values that fit within a total weight, and always the last.
type cache[V any] struct {
	mu    sync.Mutex
	room  int
	order list.List // of *cached[V], newest first
	byKey map[string]*list.Element
}

type cached[V any] struct {
	key    string
	value  V
	weight int
}

func newCache[V any](room int) *cache[V] {
	return &cache[V]{room: room, byKey: map[string]*list.Element{}}
}

// get returns the zero value for a key that is not kept.
func (c *cache[V]) get(key string) (value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.byKey[key]; e != nil {
		c.order.MoveToFront(e)
		value = e.Value.(*cached[V]).value
	}
	return value
}

func (c *cache[V]) put(key string, value V, weight int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(c.byKey[key])
	c.byKey[key] = c.order.PushFront(&cached[V]{key, value, weight})
	for c.room -= weight; c.room < 0 && c.order.Len() > 1; {
		c.remove(c.order.Back())
	}
}

func (c *cache[V]) drop(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(c.byKey[key])
}

// dropAll drops the values whose keys hold a text.
func (c *cache[V]) dropAll(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, e := range c.byKey {
		if strings.Contains(key, text) {
			c.remove(e)
		}
	}
}

func (c *cache[V]) remove(e *list.Element) {
	if e != nil {
		old := c.order.Remove(e).(*cached[V])
		c.room += old.weight
		delete(c.byKey, old.key)
	}
}
