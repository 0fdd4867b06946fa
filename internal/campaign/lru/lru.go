// Package lru is a cache that forgets what was least recently used.
package lru

import (
	"container/list"
	"strings"
	"sync"
)

// A Cache keeps the most recently used values that fit within a total weight, and always the last.
// It is safe for concurrent use.
type Cache[V any] struct {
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

// New makes a cache with room for a total weight.
func New[V any](room int) *Cache[V] {
	return &Cache[V]{room: room, byKey: map[string]*list.Element{}}
}

// Get returns the zero value for a key that is not kept.
func (c *Cache[V]) Get(key string) (value V) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.byKey[key]; e != nil {
		c.order.MoveToFront(e)
		value = e.Value.(*cached[V]).value
	}
	return value
}

// Put keeps a value, in place of any that the key has.
func (c *Cache[V]) Put(key string, value V, weight int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(c.byKey[key])
	c.byKey[key] = c.order.PushFront(&cached[V]{key, value, weight})
	c.room -= weight
	for c.room < 0 && c.order.Len() > 1 {
		c.remove(c.order.Back())
	}
}

// Drop forgets a key.
func (c *Cache[V]) Drop(key string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(c.byKey[key])
}

// DropAll drops the values whose keys hold a text.
func (c *Cache[V]) DropAll(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, e := range c.byKey {
		if strings.Contains(key, text) {
			c.remove(e)
		}
	}
}

func (c *Cache[V]) remove(e *list.Element) {
	if e != nil {
		old := c.order.Remove(e).(*cached[V])
		c.room += old.weight
		delete(c.byKey, old.key)
	}
}
