package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

func init() { openapi3filter.RegisterBodyDecoder("text/event-stream", openapi3filter.PlainBodyDecoder) }

// contract holds requests and replies to openapi.yaml, and notes which replies it has seen.
type contract struct {
	document *openapi3.T
	routes   map[string]*routers.Route // by the pattern that the server gives them
	patterns *http.ServeMux
	seen     map[string]bool // such as "GET /api/runs 200"
}

// loadDocument reads the file once for all tests, which must not change the result.
var loadDocument = sync.OnceValues(func() (*openapi3.T, error) {
	document, err := openapi3.NewLoader().LoadFromFile("openapi.yaml")
	if err == nil {
		err = document.Validate(context.Background())
	}
	if err != nil {
		return nil, err
	}
	for _, schema := range document.Components.Schemas {
		forbidOtherFields(schema.Value)
	}
	return document, nil
})

func newContract(t testing.TB) *contract {
	document, err := loadDocument()
	if err != nil {
		t.Fatal(err)
	}
	c := &contract{document: document, routes: map[string]*routers.Route{}, patterns: http.NewServeMux(), seen: map[string]bool{}}
	for path, item := range document.Paths.Map() {
		for method, operation := range item.Operations() {
			c.routes[method+" "+path] = &routers.Route{Spec: document, Path: path, PathItem: item, Method: method, Operation: operation}
			c.patterns.Handle(method+" "+path, http.NotFoundHandler())
		}
	}
	return c
}

// forbidOtherFields makes an undescribed field an error. The file itself leaves
// its objects open, or clients made from it would break on a new field.
func forbidOtherFields(schema *openapi3.Schema) {
	for _, part := range schema.AllOf {
		forbidOtherFields(part.Value) // which may have parts of its own
		if schema.Properties == nil {
			schema.Properties = openapi3.Schemas{}
		}
		maps.Copy(schema.Properties, part.Value.Properties)
		schema.Required = append(schema.Required, part.Value.Required...)
	}
	schema.AllOf = nil
	schema.AdditionalProperties.Has = new(false)
}

// check passes over pages and assets, which the file does not describe.
func (c *contract) check(request *http.Request, got answer) error {
	_, pattern := c.patterns.Handler(request)
	route := c.routes[pattern]
	if route == nil {
		return nil
	}
	c.seen[pattern+" "+strconv.Itoa(got.status)] = true
	options := &openapi3filter.Options{IncludeResponseStatus: true, AuthenticationFunc: openapi3filter.NoopAuthenticationFunc}
	input := &openapi3filter.RequestValidationInput{Request: request, Route: route, Options: options}
	if strings.Contains(pattern, "{id}") {
		input.PathParams = map[string]string{"id": strings.Split(request.URL.Path, "/")[3]}
	}
	if got.status < http.StatusMultipleChoices {
		if err := openapi3filter.ValidateRequest(request.Context(), input); err != nil {
			return fmt.Errorf("%s accepted a request that openapi.yaml forbids: %w", pattern, err)
		}
	}
	err := openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: got.status, Header: got.header, Body: io.NopCloser(strings.NewReader(got.body)), Options: options,
	})
	if err != nil {
		return fmt.Errorf("%s answered %d against openapi.yaml: %w", pattern, got.status, err)
	}
	return nil
}

// keepOnly drops the other routes.
func (c *contract) keepOnly(keep func(pattern string) bool) {
	maps.DeleteFunc(c.routes, func(pattern string, _ *routers.Route) bool { return !keep(pattern) })
}

func (c *contract) wantEveryReplySeen(t testing.TB) {
	t.Helper()
	for pattern, route := range c.routes {
		for status := range route.Operation.Responses.Map() {
			if !c.seen[pattern+" "+status] {
				t.Errorf("%s is described as answering %s, and never did", pattern, status)
			}
		}
	}
}

func (c *contract) checkEvent(data string) error {
	var event map[string]any
	if err := json.Unmarshal([]byte(data), &event); err != nil {
		return err
	}
	return c.document.Components.Schemas["RunDetail"].Value.VisitJSON(event)
}
