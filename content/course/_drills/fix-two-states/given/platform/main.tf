{{ other }}

{{ forget }}
