package course

// CloudPage is the page that ends a lab: the same situation, in a real cloud provider's resources.
type CloudPage struct {
	Title string
	// Markdown is the page without its title.
	Markdown string
}
