package web

import (
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"hotelsync/compensation"
	"hotelsync/internal/catalogue"
	"hotelsync/internal/demo/simulator"
	"hotelsync/internal/due"
	"hotelsync/internal/held"
	"hotelsync/internal/history"
	"hotelsync/internal/ledger"
	"hotelsync/internal/report"
	"hotelsync/internal/testkit/pgtest"
	"hotelsync/store"
)

func TestOpenAPIDescribesExactlyTheRoutes(t *testing.T) {
	t.Parallel()
	routes := (&server{}).described()
	maps.Copy(routes, newPortal(t.Context(), Options{}, usualLimits).described())
	served := slices.Sorted(maps.Keys(routes))
	if described := slices.Sorted(maps.Keys(newContract(t).routes)); !slices.Equal(served, described) {
		t.Errorf("served:    %q\ndescribed: %q", served, described)
	}
}

// Replies cannot show that an optional field, or one of a request, is described; the types can.
func TestOpenAPIDescribesExactlyTheFields(t *testing.T) {
	t.Parallel()
	types := map[string]reflect.Type{
		"Problem": reflect.TypeFor[problem](), "Status": reflect.TypeFor[serviceStatus](),
		"StartRequest": reflect.TypeFor[startBody](), "ResumeRequest": reflect.TypeFor[permits](),
		"Filter": reflect.TypeFor[failureFilter](), "DismissRequest": reflect.TypeFor[dismissBody](), "Dismissal": reflect.TypeFor[dismissal](),
		"Run": reflect.TypeFor[report.Run](), "RunDetail": reflect.TypeFor[runDetail](), "TableTotals": reflect.TypeFor[report.TableTotals](), "Outage": reflect.TypeFor[report.Outage](),
		"Reasons": reflect.TypeFor[due.Counts](), "ColumnCount": reflect.TypeFor[report.ColumnCount](), "Verification": reflect.TypeFor[report.Verification](), "TimeSpent": reflect.TypeFor[ledger.TimeSpent](),
		"PartitionCounts": reflect.TypeFor[report.PartitionCounts](), "Worker": reflect.TypeFor[report.Worker](),
		"Partition": reflect.TypeFor[report.Partition](), "Finding": reflect.TypeFor[ledger.Finding](), "Difference": reflect.TypeFor[store.Difference](),
		"FailurePage": reflect.TypeFor[failurePage](), "Failure": reflect.TypeFor[compensation.Entry](),
		"UndoRequest": reflect.TypeFor[undoBody](), "Undoing": reflect.TypeFor[history.Preview](), "Hotel": reflect.TypeFor[report.Hotel](), "Edit": reflect.TypeFor[history.Edit](),
		"HeldFinding": reflect.TypeFor[held.Finding](), "HeldHotel": reflect.TypeFor[held.Hotel](), "HeldPage": reflect.TypeFor[heldPage](),
		"AcceptRequest": reflect.TypeFor[acceptBody](), "Accepting": reflect.TypeFor[held.Preview](),
		"Matches":    reflect.TypeFor[matchList](),
		"Suppliers":  reflect.TypeFor[report.Suppliers](),
		"ChangePage": reflect.TypeFor[changePage](), "Change": reflect.TypeFor[history.FeedChange](),
		"State": reflect.TypeFor[report.State](), "Stop": reflect.TypeFor[ledger.Stop](),
		"PairRequest": reflect.TypeFor[pairBody](), "DecisionRequest": reflect.TypeFor[decisionBody](), "CatalogueSummary": reflect.TypeFor[catalogue.Summary](),
		"HotelRef": reflect.TypeFor[catalogue.Ref](), "RoleValues": reflect.TypeFor[catalogue.Values](), "CatalogueHotel": reflect.TypeFor[catalogue.Hotel](),
		"Candidate": reflect.TypeFor[catalogue.Candidate](), "CandidatePage": reflect.TypeFor[catalogue.CandidatePage](),
		"Member": reflect.TypeFor[catalogue.Member](), "Decision": reflect.TypeFor[catalogue.Decided](), "Property": reflect.TypeFor[catalogue.Property](),
		"PropertyChange": reflect.TypeFor[catalogue.FeedChange](), "PropertyChangePage": reflect.TypeFor[catalogue.FeedPage](),
		"Causes": reflect.TypeFor[causeSummary](), "Cause": reflect.TypeFor[compensation.Group](),
	}
	for name, schema := range newContract(t).document.Components.Schemas {
		described := slices.Sorted(maps.Keys(schema.Value.Properties))
		var fields []string
		if goType, ok := types[name]; ok {
			for _, field := range reflect.VisibleFields(goType) {
				if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); tag != "" && tag != "-" {
					fields = append(fields, tag)
				}
			}
		}
		if slices.Sort(fields); !slices.Equal(fields, described) {
			t.Errorf("%s has the fields %q, and is described with %q", name, fields, described)
		}
	}
}

// Every test holds its replies to the file. This one holds the file to the replies.
func TestEveryDescribedReplyOccurs(t *testing.T) {
	t.Parallel()
	database := pgtest.Private(t)
	s := newSite(t, setup{token: testToken, databaseURL: database.URL()})
	s.contract.keepOnly(func(pattern string) bool { return !isOfCatalogue(pattern) })
	wherever := func(status int, described, body string, with headers) {
		t.Helper()
		for pattern, route := range s.contract.routes {
			if route.Operation.Responses.Value(described) == nil {
				continue
			}
			body := body
			if body == "" && strings.HasSuffix(pattern, "dismiss") {
				body = `{"all": true}`
			}
			if status == http.StatusNotFound && pattern == "POST /api/runs" {
				body = `{"kind": "verify", "found_by": 99}`
			}
			if status == http.StatusNotFound && pattern == "POST /api/held/accept" {
				body = `{"findings": [99]}`
			}
			s.expect(status, strings.Replace(withRequiredQuery(pattern), "{id}", "99", 1), body, with)
		}
	}
	wherever(http.StatusUnauthorized, "401", "", anonymous)
	wherever(http.StatusNotFound, "404", "", nil)
	wherever(http.StatusRequestEntityTooLarge, "413", strings.Repeat(" ", maxBodyBytes+1), nil)
	for pattern, route := range s.contract.routes {
		if route.Operation.Responses.Value("400") != nil {
			s.expect(http.StatusBadRequest, strings.Replace(pattern, "{id}", "1", 1)+"?misspelt=1", "", nil)
		}
	}

	s.setSupplierKey("another")
	s.finish(ledger.Paused, "POST /api/runs", "")
	s.setSupplierKey(testKey)
	s.supplier.Mark(simulator.Broken, simulator.ID(1))
	s.finish(ledger.Partial, "POST /api/runs/1/resume", "")
	for pattern := range s.contract.routes {
		if strings.HasPrefix(pattern, "GET") && pattern != "GET /api/held/{id}" {
			s.expect(http.StatusOK, strings.NewReplacer("hotels/{id}", "hotels/"+simulator.ID(1), "{id}", "1").Replace(withRequiredQuery(pattern)), "", nil)
		}
	}
	release := s.hold(simulator.ID(1))
	s.expect(http.StatusAccepted, "POST /api/failures/replay", "", nil)
	for _, target := range []string{"/api/runs", "/api/runs/1/resume", "/api/runs/1/cancel", "/api/runs/1/undo", "/api/held/accept", "/api/failures/replay"} {
		s.expect(http.StatusConflict, "POST "+target, "", nil)
	}
	s.expect(http.StatusOK, "POST /api/failures/dismiss", `{"all": true}`, nil)
	s.expect(http.StatusOK, "POST /api/runs/2/cancel", "", nil)
	release()
	s.loseHotels()
	s.expect(http.StatusOK, "GET /api/held/1", "", nil)
	s.expect(http.StatusOK, "POST /api/held/accept", `{"dry_run": true}`, nil)
	s.finish(ledger.Succeeded, "POST /api/held/accept", "")
	s.expect(http.StatusOK, "POST /api/runs/1/undo", `{"dry_run": true}`, nil)
	s.finish(ledger.Succeeded, "POST /api/runs/1/undo", "")
	s.exec(`UPDATE public_sync.feed_state SET pruned_through = last_number`)
	s.expect(http.StatusGone, "GET /api/changes?after=0", "", nil)

	// Fresh servers, because one that has answered gives the same answer for a second.
	seen := s.contract
	s = newSite(t, setup{})
	s.contract = seen
	wherever(http.StatusForbidden, "403", "", headers{"Host": "elsewhere.example"})
	s.exec(`DROP SCHEMA public_sync CASCADE`)
	wherever(http.StatusInternalServerError, "500", "", nil)

	s = newSite(t, setup{databaseURL: database.URL()})
	s.contract = seen
	s.check(database.Crash())
	wherever(http.StatusServiceUnavailable, "503", "", nil)
	s.expect(http.StatusOK, "GET /healthz", "", nil)

	seen.wantEveryReplySeen(t)
}

func withRequiredQuery(pattern string) string {
	if pattern == "GET /api/hotels" {
		return pattern + "?search=inn"
	}
	return pattern
}
