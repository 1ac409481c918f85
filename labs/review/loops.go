package review

// findLoops follows each edge of a graph once. For each loop it gives the nodes, and which of the
// last node's edges leads back to the first. An edge to the zero node leads nowhere.
func findLoops[N comparable](starts []N, edges func(N) []N, found func(loop []N, closing int)) {
	const finished = -1
	var (
		path    []N
		nowhere N
		visit   func(N)
	)
	position := map[N]int{nowhere: finished}
	visit = func(node N) {
		position[node] = len(path)
		path = append(path, node)
		for i, next := range edges(node) {
			if at, seen := position[next]; !seen {
				visit(next)
			} else if at != finished {
				found(path[at:], i)
			}
		}
		position[node], path = finished, path[:len(path)-1]
	}
	for _, node := range starts {
		if _, seen := position[node]; !seen {
			visit(node)
		}
	}
}
