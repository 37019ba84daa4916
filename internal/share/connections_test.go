package share

import "testing"

func TestUpToFiveSuppliersTakeAtMost37Connections(t *testing.T) {
	for suppliers := 1; suppliers <= 50; suppliers++ {
		c := ConnectionsOf(suppliers)
		if all := suppliers * (c.Control + c.Writers + c.Spares + c.Checks + 1); all > max(37, 7*suppliers) {
			t.Errorf("%d suppliers take %d connections: %+v each", suppliers, all, c)
		}
		if c.Control < 2 || c.Writers < 2 || c.Spares < 1 || c.Checks < 1 {
			t.Errorf("one of %d suppliers cannot work with %+v", suppliers, c)
		}
	}
}

func TestOneSupplierHasFullPoolsAndNeverWaitsToCheckOne(t *testing.T) {
	for _, suppliers := range []int{0, 1} {
		if c := ConnectionsOf(suppliers); c.Control != 4 || c.Writers != 6 || c.Spares != 5 || c.Checks < 16 {
			t.Errorf("ConnectionsOf(%d) = %+v", suppliers, c)
		}
	}
}
