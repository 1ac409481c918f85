{{ blocks }}
