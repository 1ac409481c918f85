{{ other }}

{{ blocks }}
