package baseline

// hotel receives both of a hotel's replies.
type hotel struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Type    *string  `json:"type"`
	Chain   *string  `json:"chain"`
	Stars   *float32 `json:"stars"`
	Phone   *string  `json:"phone"`
	Email   *string  `json:"email"`
	Address struct {
		Line       *string  `json:"line"`
		City       *string  `json:"city"`
		Region     *string  `json:"region"`
		PostalCode *string  `json:"postal_code"`
		Country    *string  `json:"country"`
		Latitude   *float64 `json:"latitude"`
		Longitude  *float64 `json:"longitude"`
	} `json:"address"`
	Descriptions []struct {
		Language *string `json:"language"`
		Kind     *string `json:"kind"`
		Text     string  `json:"text"`
	} `json:"descriptions"`
	Policies []struct {
		Kind *string `json:"kind"`
		Text string  `json:"text"`
	} `json:"policies"`
	Amenities []struct {
		Code string  `json:"code"`
		Name *string `json:"name"`
	} `json:"amenities"`
	Rooms []struct {
		ID           string   `json:"id"`
		Name         *string  `json:"name"`
		Description  *string  `json:"description"`
		MaxOccupancy *int32   `json:"max_occupancy"`
		SizeSqm      *float32 `json:"size_sqm"`
	} `json:"rooms"`
	Images []struct {
		URL     string  `json:"url"`
		Caption *string `json:"caption"`
		IsCover bool    `json:"is_cover"`
	} `json:"images"`
	Reviews []struct {
		Score float64 `json:"score"`
		Scale float64 `json:"scale"`
		Count int32   `json:"count"`
	} `json:"reviews"`
}

func (h *hotel) coverURL() *string {
	if len(h.Images) == 0 {
		return nil
	}
	for i := range h.Images {
		if h.Images[i].IsCover {
			return &h.Images[i].URL
		}
	}
	return &h.Images[0].URL
}

func (h *hotel) rating() (count int32, score *float32) {
	var points float64
	for _, review := range h.Reviews {
		count += review.Count
		points += review.Score / review.Scale * 10 * float64(review.Count)
	}
	if count == 0 {
		return 0, nil
	}
	return count, new(float32(points / float64(count)))
}
