package pipeline_test

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"hotelsync/pipeline"
)

func Example() {
	words := make(chan string, 4)
	for _, word := range []string{"1", "2", "three", "4"} {
		words <- word
	}
	close(words)

	sum := 0
	p, err := pipeline.New(pipeline.Config[string, int]{
		Producers: func() int { return 2 },
		BatchSize: func(int) int { return 2 },
		Consumers: 1,
		QueueSize: 10,
		BatchAge:  time.Second,
		Produce: func(_ context.Context, word string) ([]int, error) {
			n, err := strconv.Atoi(word)
			return []int{n}, err
		},
		Consume: func(_ context.Context, batch []int) error {
			for _, n := range batch {
				sum += n
			}
			return nil
		},
		ProduceFailed: func(word string, _ error) { fmt.Println("not a number:", word) },
		ConsumeFailed: func(batch []int, err error) { fmt.Println("not added:", batch, err) },
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	p.Run(context.Background(), words)
	fmt.Println("sum:", sum)
	// Output:
	// not a number: three
	// sum: 7
}
