{{ imports }}
