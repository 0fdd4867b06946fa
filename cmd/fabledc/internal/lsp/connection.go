package lsp

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"fabled.example/fabledc/internal/source"
)

// maxMessage leaves room for the largest data file, with every character escaped.
const maxMessage = 4 * source.MaxDataBytes

// Codes of errors in JSON-RPC and the protocol.
const (
	codeParse           = -32700
	codeInvalidRequest  = -32600
	codeNoMethod        = -32601
	codeInvalidParams   = -32602
	codeContentModified = -32801
	codeRequestFailed   = -32803
)

// A failure is an error with its code.
type failure struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (f *failure) Error() string { return f.Message }

// A message is a request, or without an ID a notification.
type message struct {
	ID     jsontext.Value `json:"id"`
	Method string         `json:"method"`
	Params jsontext.Value `json:"params"`
}

// A connection speaks JSON-RPC. Unlike the usual libraries, it goes on after a message that it cannot read.
type connection struct {
	in *bufio.Reader

	writing sync.Mutex
	out     io.Writer
}

// next returns the next well-formed message, and answers any others. Its only error is the end of the input.
func (c *connection) next() (m message, err error) {
	for {
		body, err := c.body()
		if err != nil {
			return m, err
		}
		m = message{}
		err = decode(body, &m)
		switch {
		case err != nil:
			c.answer(nil, nil, &failure{codeParse, err.Error()})
		case m.Method == "":
			c.answer(m.ID, nil, &failure{codeInvalidRequest, "The message names no method."})
		default:
			return m, nil
		}
	}
}

// decode accepts half a surrogate pair, which an editor's text may hold.
func decode(data []byte, into any) error {
	return json.Unmarshal(data, into, jsontext.AllowInvalidUTF8(true))
}

// body reads the next message's headers and bytes. It passes over all that comes before a usable length,
// and so finds its way back after a message whose length was wrong.
func (c *connection) body() ([]byte, error) {
	for length := -1; ; {
		line, err := c.in.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return nil, err
		}
		if _, number, found := bytes.Cut(bytes.ToLower(line), []byte("content-length:")); found {
			length, err = strconv.Atoi(string(bytes.TrimSpace(number)))
			if err != nil || length > maxMessage {
				length = -1
			}
		} else if length >= 0 && len(bytes.TrimSpace(line)) == 0 {
			return io.ReadAll(io.LimitReader(c.in, int64(length)))
		}
	}
}

func (c *connection) answer(id jsontext.Value, result any, err error) {
	if len(id) == 0 {
		id = jsontext.Value("null")
	}
	if err == nil {
		c.send(object{"id": id, "result": result})
		return
	}
	coded, ok := errors.AsType[*failure](err)
	if !ok {
		coded = &failure{codeRequestFailed, err.Error()}
	}
	c.send(object{"id": id, "error": coded})
}

func (c *connection) notify(method string, params object) {
	c.send(object{"method": method, "params": params})
}

func (c *connection) send(message object) {
	message["jsonrpc"] = "2.0"
	body, _ := json.Marshal(message, jsontext.AllowInvalidUTF8(true)) // it holds only plain data
	c.writing.Lock()
	defer c.writing.Unlock()
	fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(body), body) // if the editor has gone, the input ends too
}
