{{ after }}

{{ other }}
