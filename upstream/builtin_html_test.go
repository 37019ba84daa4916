package upstream

import (
	"strings"
	"testing"

	"hotelsync/internal/testkit/nine"
)

func TestBuiltInProfilesStoreOnlyHarmlessHTML(t *testing.T) {
	t.Parallel()
	const sent, stored = `"<b onclick=\"x()\">Hi</b><script>x()</script>"`, "<b>Hi</b>"
	for _, c := range []struct {
		supplier, reply string
		texts           int
	}{
		{"liteapi", `{"data":{"id":"1","name":"Inn","hotelDescription":TEXT,"hotelImportantInformation":TEXT,
			"checkinCheckoutTimes":{"special_instructions":TEXT},"policies":[{"description":TEXT}],"rooms":[{"id":1,"description":TEXT}]}}`, 5},
		{"expedia-rapid", `{"1":{"property_id":"1","name":"Inn","descriptions":{"dining":TEXT,"rooms":"&lt;b>Hi&lt;/b&gt;"},"policies":{"a":TEXT},"fees":{"a":TEXT},
			"checkin":{"instructions":TEXT,"special_instructions":TEXT},"rooms":{"1":{"descriptions":{"overview":TEXT}}}}}`, 7},
		{"hotelbeds", `{"hotel":{"code":1,"name":{"content":"Inn"},"description":{"content":TEXT}}}`, 1},
		{"ratehawk", `{"data":[{"hid":1,"name":"Inn","metapolicy_extra_info":TEXT,
			"description_struct":[{"paragraphs":[TEXT]}],"policy_struct":[{"paragraphs":[TEXT]}]}]}`, 3},
		{"booking", `{"data":[{"id":1,"name":{"en-gb":"Inn"},"description":{"text":{"en-gb":TEXT},"important_information":{"nl":TEXT}},
			"rooms":[{"id":"1","description":{"en-gb":TEXT}}]}]}`, 3},
	} {
		h := mapOne(must(LoadProfile(c.supplier)), "1", strings.ReplaceAll(c.reply, "TEXT", sent))
		var all string
		for _, table := range []nine.Table{nine.Descriptions, nine.Policies, nine.Rooms} {
			all += strings.Join(rows(t, h, table), "\n")
		}
		if strings.Count(all, stored) != c.texts || strings.Contains(all, "x()") {
			t.Errorf("%s: want %s %d times in:\n%s", c.supplier, stored, c.texts, all)
		}
	}
}
