{{ before }}

{{ other }}
