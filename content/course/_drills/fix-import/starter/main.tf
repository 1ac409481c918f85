{{ other }}
